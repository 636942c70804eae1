/* ecc_asm.h, for a file that is in dual issue on XS2 and XS3, and in single issue on XS1. */
#ifndef ECC_ASM_DUAL_H
#define ECC_ASM_DUAL_H

#ifdef ECC_ASM_H
#error "ecc_asm_dual.h must come before ecc_asm.h"
#endif
#include "ecc_asm.h"
#include "ecc_asm_idioms.h"

// clang-format off

/* TWO(a; b) is two short instructions, of which b does not need the result of a, and at most one
 * loads, stores or branches. PAD aligns a long instruction, which in dual issue always is.
 * bru counts halfwords in single issue, and words in dual issue. */
#if ECC_DUAL_ISSUE
#define ECC_BY_ISSUE(single, dual) dual
#define TWO(...) { __VA_ARGS__ }
#define PAD
#define ECC_SHORT_TABLE .jmptable32
#define ECC_SCALE_FOR_LONG_TABLE(index)
#else
#define ECC_BY_ISSUE(single, dual) single
#define TWO(...) __VA_ARGS__
#define PAD add r0, r0, 0
#define ECC_SHORT_TABLE .jmptable
#define ECC_SCALE_FOR_LONG_TABLE(index) shl index, index, 1
#endif

/* A function that starts one of the 16-byte lines in which XS2 and XS3 fetch code. */
#define ECC_KERNEL(name, stack_words) ECC_FUNCTION_WITH(name, stack_words, 0, 16)

// clang-format on

#endif
