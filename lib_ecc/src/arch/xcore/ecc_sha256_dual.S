/* void ecc_sha256_blocks(uint32_t state[8], const uint8_t *blocks, const uint32_t constants[64],
 *                        size_t count), on XS2 and XS3. In: count >= 1. */
#include "ecc_sha256_dual.h"

#if ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE

#define CONSTANTS sp[SAVED_AT + 7]
#define LEFT sp[OWN]

ECC_KERNEL(ecc_sha256_blocks, FRAME)
    ECC_ENTER(FRAME)
    SAVED(std, r2)
    stw r0, STATE
.Lblock:
    { sub r3, r3, 1 ; ldc r0, 16 }
    stw r3, LEFT
    ldaw r0, r1[r0]
    stw r0, PLACE
    bl ecc_sha256_fill_sums
    bl ecc_sha256_run_rounds
    ldw r3, LEFT
    ldw r1, PLACE
    ldw r2, CONSTANTS
    bt r3, .Lblock
    SAVED(ldd, r2)
    retsp FRAME
ECC_END(ecc_sha256_blocks)

#endif
