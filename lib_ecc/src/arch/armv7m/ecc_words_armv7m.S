/* Carry chains, selections and wiping for the Cortex-M3. ecc_arch.h has the contracts. */
#include "ecc_target.h"

#if ECC_ARMV7M

#include "ecc_armv7m_asm.h"

ECC_FUNCTION ecc_declassify
    bx lr

/* TEQ leaves the carry alone. */
.macro carry_chain op
    add r3, r1, r3, lsl #2
1:  ldr r4, [r1], #4
    ldr ip, [r2], #4
    \op r4, r4, ip
    str r4, [r0], #4
    teq r1, r3
    bne 1b
.endm

ECC_FUNCTION ecc_words_add
    push {r4, lr}
    cmn r0, #0 /* clears the carry */
    carry_chain adcs
    sbc r0, r0, r0
    adds r0, #1
    pop {r4, pc}

ECC_FUNCTION ecc_words_sub
    push {r4, lr}
    cmp r0, r0 /* sets it, which is no borrow */
    carry_chain sbcs
    sbc r0, r0, r0
    negs r0, r0
    pop {r4, pc}

/* From products of halves, which leave room to add two more halves: (2^16 - 1)^2 + 2 (2^16 - 1) is
 * 2^32 - 1. So no sum here carries. With a = a1:a0, factor = f1:f0 and r = r1:r0, r4 is the carry. */
ECC_FUNCTION ecc_words_mul_add
    push {r4-r8, lr}
    lsr ip, r2, #16
    uxth r2, r2
    movs r4, #0
1:  ldrh r5, [r1, #2]
    ldrh r7, [r0]
    ldrh r8, [r0, #2]
    ldrh r6, [r1], #4
    uxth lr, r4
    add r7, lr
    mla r7, r6, r2, r7       /* a0 f0 + r0 + the carry's low half */
    add r8, r8, r4, lsr #16
    mla r8, r5, r2, r8       /* a1 f0 + r1 + its high half */
    uxth lr, r8
    add lr, lr, r7, lsr #16
    mla lr, r6, ip, lr       /* a0 f1 + the low half of that + the high half of the first */
    bfi r7, lr, #16, #16
    str r7, [r0], #4
    mul r4, r5, ip
    add r4, r4, r8, lsr #16
    add r4, r4, lr, lsr #16
    subs r3, #1
    bne 1b
    mov r0, r4
    pop {r4-r8, pc}

ECC_FUNCTION ecc_words_copy_if
    push {r4, lr}
    negs r2, r2
1:  ldr r4, [r0]
    ldr ip, [r1], #4
    eor ip, r4
    and ip, r2
    eor r4, ip
    str r4, [r0], #4
    subs r3, #1
    bne 1b
    pop {r4, pc}

ECC_FUNCTION ecc_word_equal
    eors r0, r1
    clz r0, r0
    lsrs r0, #5
    bx lr

/* The others come back from the stack, as the caller had them. */
.macro wipe_scratch_registers
    movs r1, #0
    movs r2, #0
    mov ip, r1
    subs r3, r1, r1 /* and so all four flags */
.endm

ECC_FUNCTION ecc_wipe_registers
    movs r0, #0
    wipe_scratch_registers
    bx lr

/* The registers go first, so that an interrupt saves no secret below what has been wiped. */
ECC_FUNCTION ecc_wipe_stack
    wipe_scratch_registers
    mov ip, sp
1:  push {r1-r2}
    push {r1-r2}
    subs r0, #4
    bhi 1b
    mov sp, ip
    b.w ecc_wipe_registers

#endif
