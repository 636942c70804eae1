/* Wiping for xCORE. ecc_arch.h has the contracts. */
#include "ecc_asm.h"

#if ECC_XCORE

/* r4 to r10 need nothing: every function gives them back as it found them. */
#define CLEAR_SCRATCH_REGISTERS ldc r0, 0; ldc r1, 0; ldc r2, 0; ldc r3, 0; ldc r11, 0

ECC_FUNCTION(ecc_wipe_registers, 0)
    ECC_ENTER_LEAF
    CLEAR_SCRATCH_REGISTERS
    retsp 0
ECC_END(ecc_wipe_registers)

/* It has no frame. The words lie within the stack that the linker reserved for the function just
 * called, and an interrupt that borrows them meanwhile has finished before the next store. */
ECC_FUNCTION(ecc_wipe_stack, 0)
    ECC_ENTER_LEAF
    ldaw r2, sp[0]
    ldc r1, 0
    bf r0, .Lwiped
.Lwipe:
    sub r2, r2, 4
    stw r1, r2[0]
    sub r0, r0, 1
    bt r0, .Lwipe
.Lwiped:
    CLEAR_SCRATCH_REGISTERS
    retsp 0
ECC_END(ecc_wipe_stack)

#endif
