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

#define ECC_ASSEMBLY (ECC_XCORE && !ECC_CONF_PORTABLE)
#define ECC_USES_KOBLITZ (ECC_USES_KOBLITZ_0 || ECC_USES_KOBLITZ_1)
#define ECC_USES_TABLES (ECC_USES_PRIME || ECC_USES_KOBLITZ)
#define ECC_USES_COMB (ECC_USES_PRIME && ECC_CONF_COMB_BLOCKS > 0)

#endif
