/* What this build is for. Assembly files include this too, so it holds only macros. */
#ifndef ECC_TARGET_H
#define ECC_TARGET_H

#include "ecc_config.h"
#include "ecc_selection.h"

#if defined(__XS1B__) || defined(__XS2A__) || defined(__XS3A__)
#define ECC_XCORE 1
#else
#define ECC_XCORE 0
#endif

#ifdef __AVR__
#define ECC_AVR 1
#else
#define ECC_AVR 0
#endif

#define ECC_ASSEMBLY (ECC_XCORE && !ECC_CONF_PORTABLE)

/* What the layers above may know of the processor. */

/* Programs are machine code, and not lists of steps (ecc_run.h). */
#define ECC_HAS_SCRIPTS ECC_ASSEMBLY
/* Each field has its own ecc_FIELD_apply() and ecc_FIELD_run(). */
#define ECC_HAS_KERNELS (ECC_ASSEMBLY || ECC_AVR)
/* So has each field of the x-only ladders. */
#define ECC_HAS_X_KERNELS ECC_AVR
/* The radix of Montgomery's form is below a whole element (Field.with_short_radix, curves.py). */
#define ECC_SHORT_RADIX ECC_AVR
/* Inversion in a field is by Fermat's theorem, and not by division steps. */
#define ECC_INVERTS_BY_POWER ECC_AVR
/* Every address takes the same time, so a secret may index a table. It must, if ROM is apart. */
#define ECC_MAY_INDEX_BY_SECRETS ECC_AVR

#define ECC_USES_KOBLITZ (ECC_USES_KOBLITZ_0 || ECC_USES_KOBLITZ_1)
#define ECC_USES_COMB (ECC_CONF_COMB_BLOCKS > 0)
#define ECC_USES_TABLES (ECC_USES_PRIME || ECC_USES_KOBLITZ || ECC_USES_COMB)
/* A build with no tables for G also takes smaller kernels. */
#define ECC_IS_SMALL (!ECC_USES_COMB)
/* That build, and one with a field so large that RAM is short, leave out some faster methods. */
#define ECC_SAVES_ROOM (ECC_IS_SMALL || (ECC_XCORE && ECC_FE_WORDS > 16))

#endif
