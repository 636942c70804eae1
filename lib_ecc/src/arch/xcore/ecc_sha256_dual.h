/* The frame in which SHA-256 runs on XS2 and XS3. Its first OWN words are for the two generated
 * kernels, which codegen/xcore/kernels/sha256.py describes. Each overwrites r0 to r11:
 *
 *   ecc_sha256_fill_sums makes the 64 words from SUMS, of the block in r1 and the constants in r2;
 *   ecc_sha256_run_rounds takes those, and updates the state whose address is in STATE. */
#ifndef ECC_SHA256_DUAL_H
#define ECC_SHA256_DUAL_H

#include "ecc_asm_dual.h"
#include "ecc_sha256_frame.h"

// clang-format off

#define PLACE sp[1]
#define SAVED_AT (OWN + 3)
#define FRAME (SAVED_AT + 8)

/* r4 to r10 and one more, with std or ldd as `op`. They are too high for those to reach from sp. */
#define SAVED(op, more) \
    ldaw r11, sp[SAVED_AT]; \
    op r5, r4, r11[0]; op r7, r6, r11[1]; op r9, r8, r11[2]; op more, r10, r11[3]

// clang-format on

#endif
