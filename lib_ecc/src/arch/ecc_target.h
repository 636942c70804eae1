/* What this build is for. It is all that the layers above know of the processor.
 *
 * Each processor has a port header. That defines those of the properties below which hold for it,
 * and in C, but not in assembly or XC, its own forms of the macros of ecc_arch.h. */
#ifndef ECC_TARGET_H
#define ECC_TARGET_H

#include "ecc_config.h"
#include "ecc_selection.h"

#define ECC_USES_KOBLITZ (ECC_USES_KOBLITZ_0 || ECC_USES_KOBLITZ_1)
#define ECC_USES_COMB (ECC_CONF_COMB_BLOCKS > 0)
#define ECC_USES_TABLES (ECC_USES_PRIME || ECC_USES_KOBLITZ || ECC_USES_COMB)
/* A build with no tables for G also takes smaller kernels, and leaves out some faster methods. */
#define ECC_IS_SMALL (!ECC_USES_COMB)

#if defined(__XS1B__) || defined(__XS2A__) || defined(__XS3A__)
#include "xcore/ecc_xcore.h"
#elif defined(__AVR__)
#include "avr/ecc_avr.h"
#elif defined(__ARM_ARCH_7M__) && !defined(__ARMEB__)
#include "armv7m/ecc_armv7m.h"
#else
#include "portable/ecc_portable_port.h"
#endif

/* Each field has its own ecc_FIELD_apply(), and unless ECC_HAS_SCRIPTS its own ecc_FIELD_run(). */
#ifndef ECC_HAS_KERNELS
#define ECC_HAS_KERNELS 0
#endif
/* A bit for each field, by its number, that has no kernels although the port has some. */
#ifndef ECC_FIELDS_IN_C
#define ECC_FIELDS_IN_C 0
#endif
/* Each field of the x-only ladders has kernels. */
#ifndef ECC_HAS_X_KERNELS
#define ECC_HAS_X_KERNELS 0
#endif
/* Programs are machine code, and not lists of steps (ecc_run.h). */
#ifndef ECC_HAS_SCRIPTS
#define ECC_HAS_SCRIPTS 0
#endif
/* It has SHA-2's block functions, whole and for several cores. */
#ifndef ECC_HAS_SHA_KERNELS
#define ECC_HAS_SHA_KERNELS 0
#endif
/* Its SHA-256 takes any number of blocks in one call. */
#ifndef ECC_HASHES_MANY_BLOCKS
#define ECC_HASHES_MANY_BLOCKS 0
#endif
/* Its kernels move two words at a time. So they need an element of an even number of words, and
 * the round constants of SHA-2, at a multiple of 8 bytes. */
#ifndef ECC_ALIGNS_ELEMENTS
#define ECC_ALIGNS_ELEMENTS 0
#endif
/* It has the carry chains, selections and wiping of ecc_arch.h, in place of portable/'s. */
#ifndef ECC_HAS_OWN_WORDS
#define ECC_HAS_OWN_WORDS 0
#endif
/* It has ecc_words_copy() and the byte moves of ecc_arch.h, and is little-endian. */
#ifndef ECC_HAS_OWN_MOVES
#define ECC_HAS_OWN_MOVES 0
#endif
/* It has the division steps and their transforms of ecc_arch.h, in place of portable/'s. */
#ifndef ECC_HAS_OWN_DIVISION
#define ECC_HAS_OWN_DIVISION 0
#endif
/* The radix of Montgomery's form is below a whole element (with_short_radix, curves/table.py). */
#ifndef ECC_SHORT_RADIX
#define ECC_SHORT_RADIX 0
#endif
/* Inversion in a field is by Fermat's theorem (its ecc_inversions.h), and not by division steps. */
#ifndef ECC_INVERTS_BY_POWER
#define ECC_INVERTS_BY_POWER 0
#endif
/* Every address takes the same time, so a secret may index a table. It must, if ROM is apart. */
#ifndef ECC_MAY_INDEX_BY_SECRETS
#define ECC_MAY_INDEX_BY_SECRETS 0
#endif
/* It has ecc_ring_count(), and the timers that go with it. */
#ifndef ECC_HAS_RING_OSCILLATOR
#define ECC_HAS_RING_OSCILLATOR 0
#endif

#endif
