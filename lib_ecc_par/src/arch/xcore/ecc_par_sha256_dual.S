/* The parts of SHA-256 for ecc_par_hash.c, which declares them, on XS2 and XS3.
 *
 * One core makes a block's sums while the other runs the rounds of the block before. It then sends
 * their address, and waits while they are copied. The rounds are so short here that a third core,
 * for half of each, would not pay. */
#include "ecc_sha256_dual.h"

#if ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE

ECC_KERNEL(ecc_par_sha256_schedule, FRAME)
    ECC_ENTER(FRAME)
    SAVED(std, r0)
    bl ecc_sha256_fill_sums
    SAVED(ldd, r0)
    ldaw r1, sp[SUMS]
    out res[r0], r1
    chkct res[r0], 1
    retsp FRAME
ECC_END(ecc_par_sha256_schedule)

ECC_KERNEL(ecc_par_sha256_rounds, FRAME)
    ECC_ENTER(FRAME)
    SAVED(std, r0)
    stw r0, STATE
    { in r0, res[r1] ; ldaw r2, sp[SUMS] }
    { ldc r3, 8 ; ldc r4, 32 }
.Lcopy:
    ldd r7, r6, r0[0]
    ldd r9, r8, r0[1]
    std r7, r6, r2[0]
    sub r3, r3, 1
    std r9, r8, r2[1]
    ldd r7, r6, r0[2]
    ldd r9, r8, r0[3]
    add r0, r0, r4
    std r7, r6, r2[2]
    std r9, r8, r2[3]
    { add r2, r2, r4 ; bt r3, .Lcopy }
    outct res[r1], 1
    bl ecc_sha256_run_rounds
    SAVED(ldd, r0)
    retsp FRAME
ECC_END(ecc_par_sha256_rounds)

#endif
