/* SHA-256's schedule and whole rounds, of ecc_par_sha_parts.h, on XS2 and XS3. */
#include "ecc_sha256_dual.h"

#if ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE

/* The generated kernel finds its link where the rounds would find their state. */
ECC_KERNEL(ecc_par_sha256_schedule, FRAME)
    ECC_ENTER(FRAME)
    SAVED(std, r0)
    stw r0, STATE
    ldaw r0, sp[SUMS]
    stw r0, r3[0]
    bl ecc_par_sha256_fill_sums
    SAVED(ldd, r0)
    chkct res[r0], 1
    retsp FRAME
ECC_END(ecc_par_sha256_schedule)

ECC_FUNCTION(ecc_par_sha256_feed, FRAME)
    ECC_ENTER_LEAF /* a branch counts in bundles, so the mode must be dual first */
    bu ecc_par_sha256_schedule
ECC_END(ecc_par_sha256_feed)

/* It copies the sums first, so that the other core can make the next block's meanwhile. */
ECC_KERNEL(ecc_par_sha256_rounds, FRAME)
    ECC_ENTER(FRAME)
    SAVED(std, r0)
    stw r0, STATE
    chkct res[r1], 1; chkct res[r1], 1; chkct res[r1], 1; chkct res[r1], 1; chkct res[r1], 1
    { ldw r0, r2[0] ; ldaw r2, sp[SUMS] }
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
