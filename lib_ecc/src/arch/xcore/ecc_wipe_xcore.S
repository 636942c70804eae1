/* Wiping for xCORE. ecc_arch.h has the contracts. */
#include "ecc_asm.h"

#if ECC_XCORE

/* r4 to r10 need nothing: every function gives them back as it found them. */
ECC_FUNCTION(ecc_wipe_registers, 0)
    ECC_ENTER_LEAF
    ldc r0, 0; ldc r1, 0; ldc r2, 0; ldc r3, 0; ldc r11, 0
    retsp 0
ECC_END(ecc_wipe_registers)

/* It has no frame, and wipes an interrupt's words below those that it is asked for. Its caller, a
 * stub of ecc_xcore.h, has had the linker reserve them all. The scratch registers lose their secrets
 * before the first store, so an interrupt during the wipe saves none. */
ECC_FUNCTION(ecc_wipe_stack, 0)
    ECC_ENTER_LEAF
    ldc r11, ECC_XCORE_INTERRUPT_WORDS
    add r0, r0, r11
    ldaw r2, sp[0]
    ldc r1, 0
#if ECC_DUAL_ISSUE
    /* Most of the words go 16 at a time. The short instructions between the stores fetch code. */
    shr r3, r0, 4
    zext r0, 4
    ldc r11, 64 /* bytes */
    .align 4
.Lsixteen: /* r3 is not 0, since an interrupt's words alone are over 16 */
    sub r2, r2, r11
    std r1, r1, r2[0]; std r1, r1, r2[1]; std r1, r1, r2[2]; std r1, r1, r2[3]
    sub r3, r3, 1
    std r1, r1, r2[4]; std r1, r1, r2[5]; std r1, r1, r2[6]; std r1, r1, r2[7]
    bt r3, .Lsixteen
#endif
    shr r3, r0, 3
    zext r0, 3
    bf r3, .Lrest
    .align 4
.Leight:
    ldaw r2, r2[-8]
#if ECC_DUAL_ISSUE
    std r1, r1, r2[0]; std r1, r1, r2[1]; sub r3, r3, 1; std r1, r1, r2[2]; std r1, r1, r2[3]
#else
    stw r1, r2[0]; stw r1, r2[1]; stw r1, r2[2]; stw r1, r2[3]
    stw r1, r2[4]; stw r1, r2[5]; stw r1, r2[6]; sub r3, r3, 1
    stw r1, r2[7]
#endif
    bt r3, .Leight
.Lrest:
    bf r0, .Lwiped
    sub r2, r2, 4
    stw r1, r2[0]
    sub r0, r0, 1
    bu .Lrest
.Lwiped:
    retsp 0
ECC_END(ecc_wipe_stack)

#endif
