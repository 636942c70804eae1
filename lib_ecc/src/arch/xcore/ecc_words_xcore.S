/* Carry chains and selections for xCORE. ecc_arch.h has the contracts, and ecc_words_dual.S the
 * loops of XS2 and XS3. */
#include "ecc_asm.h"

#if ECC_XCORE && !ECC_DUAL_ISSUE

/* r0 = r1 op r2, over r3 words. */
#define CARRY_CHAIN(op, loop) \
    ECC_ENTER(4); stw r4, sp[1]; stw r5, sp[2]; ldc r11, 0; \
loop: \
    ldw r4, r1[0]; add r1, r1, 4; \
    ldw r5, r2[0]; add r2, r2, 4; \
    op r11, r4, r4, r5, r11; \
    stw r4, r0[0]; add r0, r0, 4; \
    sub r3, r3, 1; bt r3, loop; \
    ldw r4, sp[1]; mov r0, r11; ldw r5, sp[2]; retsp 4

ECC_FUNCTION(ecc_words_add, 4)
    CARRY_CHAIN(ladd, .Ladd)
ECC_END(ecc_words_add)

ECC_FUNCTION(ecc_words_sub, 4)
    CARRY_CHAIN(lsub, .Lsub)
ECC_END(ecc_words_sub)

ECC_FUNCTION(ecc_words_mul_add, 4)
    ECC_ENTER(4)
    stw r4, sp[1]
    stw r5, sp[2]
    ldc r11, 0
.Lmul_add:
    ldw r4, r1[0]
    add r1, r1, 4
    ldw r5, r0[0]
    sub r3, r3, 1
    lmul r11, r4, r4, r2, r5, r11
    stw r4, r0[0]
    add r0, r0, 4
    bt r3, .Lmul_add
    mov r0, r11
    ldw r4, sp[1]
    ldw r5, sp[2]
    retsp 4
ECC_END(ecc_words_mul_add)

ECC_FUNCTION(ecc_words_copy_if, 2)
    ECC_ENTER(2)
    neg r2, r2
    stw r4, sp[1]
.Lcopy_if:
    ldw r4, r0[0]
    andnot r4, r2
    ldw r11, r1[0]
    and r11, r11, r2
    or r4, r4, r11
    stw r4, r0[0]
    add r0, r0, 4
    add r1, r1, 4
    sub r3, r3, 1
    bt r3, .Lcopy_if
    ldw r4, sp[1]
    retsp 2
ECC_END(ecc_words_copy_if)

#endif

#if ECC_XCORE

ECC_FUNCTION(ecc_word_equal, 0)
    ECC_ENTER_LEAF
    eq r0, r0, r1
    retsp 0
ECC_END(ecc_word_equal)

ECC_FUNCTION(ecc_declassify, 0)
    ECC_ENTER_LEAF
    retsp 0
ECC_END(ecc_declassify)

#endif
