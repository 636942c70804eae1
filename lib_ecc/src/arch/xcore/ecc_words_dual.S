/* Carry chains, selections and moves for XS2 and XS3. ecc_arch.h and ecc_words.h have the contracts.
 * Both halves of a bundle read their registers before either writes. */
#include "ecc_asm_dual.h"

#if ECC_XCORE && ECC_DUAL_ISSUE

ECC_FUNCTION(ecc_words_add, 4)
    ECC_ENTER(4)
    std r5, r4, sp[1]
    { ldc r11, 0 ; sub r0, r0, 4 }
.Ladd:
    { add r1, r1, 4 ; ldw r4, r1[0] }
    { add r2, r2, 4 ; ldw r5, r2[0] }
    ladd r11, r4, r4, r5, r11
    { sub r3, r3, 1 ; stw r4, r0[1] }
    { add r0, r0, 4 ; bt r3, .Ladd }
    ldd r5, r4, sp[1]
    { mov r0, r11 ; retsp 4 }
ECC_END(ecc_words_add)

ECC_FUNCTION(ecc_words_sub, 4)
    ECC_ENTER(4)
    std r5, r4, sp[1]
    { ldc r11, 0 ; sub r0, r0, 4 }
.Lsub:
    { add r1, r1, 4 ; ldw r4, r1[0] }
    { add r2, r2, 4 ; ldw r5, r2[0] }
    lsub r11, r4, r4, r5, r11
    { sub r3, r3, 1 ; stw r4, r0[1] }
    { add r0, r0, 4 ; bt r3, .Lsub }
    ldd r5, r4, sp[1]
    { mov r0, r11 ; retsp 4 }
ECC_END(ecc_words_sub)

ECC_KERNEL(ecc_words_mul_add, 4)
    ECC_ENTER(4)
    std r5, r4, sp[1]
    ldc r11, 0
    .align 16
.Lmul_add:
    { add r1, r1, 4 ; ldw r4, r1[0] }
    { sub r3, r3, 1 ; ldw r5, r0[0] }
    lmul r11, r4, r4, r2, r5, r11
    stw r4, r0[0]
    { add r0, r0, 4 ; bt r3, .Lmul_add }
    ldd r5, r4, sp[1]
    { mov r0, r11 ; retsp 4 }
ECC_END(ecc_words_mul_add)

ECC_KERNEL(ecc_words_copy_if, 2)
    ECC_ENTER(2)
    { neg r2, r2 ; stw r4, sp[1] }
.Lcopy_if:
    { sub r3, r3, 1 ; ldw r4, r0[0] }
    { andnot r4, r2 ; ldw r11, r1[0] }
    { and r11, r11, r2 ; add r1, r1, 4 }
    or r4, r4, r11
    stw r4, r0[0]
    { add r0, r0, 4 ; bt r3, .Lcopy_if }
    ldw r4, sp[1]
    retsp 2
ECC_END(ecc_words_copy_if)

/* From the top down, as the portable one; two words at a time where both ends allow it. */
ECC_KERNEL(ecc_words_copy, 0)
    ECC_ENTER_LEAF
    { or r3, r0, r1 ; shl r11, r2, 2 }
    { or r3, r3, r11 ; shr r11, r2, 1 }
    { zext r3, 3 ; sub r2, r2, 1 }
    { sub r11, r11, 1 ; bt r3, .Lcopy }
.Lcopy_pairs:
    ldd r3, r2, r1[r11]
    std r3, r2, r0[r11]
    { sub r11, r11, 1 ; bt r11, .Lcopy_pairs }
    retsp 0
    .align 16 /* so that the loop lies in one line of code */
.Lcopy:
    ldw r3, r1[r2]
    stw r3, r0[r2]
    { sub r2, r2, 1 ; bt r2, .Lcopy }
    retsp 0
ECC_END(ecc_words_copy)

ECC_KERNEL(ecc_copy_bytes, 0)
    ECC_ENTER_LEAF
    { or r3, r0, r1 ; bf r2, .Lcopied }
    { or r3, r3, r2 ; shr r11, r2, 2 }
    { zext r3, 2 ; sub r2, r2, 1 }
    { sub r11, r11, 1 ; bt r3, .Lcopy_byte }
.Lcopy_word:
    ldw r3, r1[r11]
    stw r3, r0[r11]
    { sub r11, r11, 1 ; bt r11, .Lcopy_word }
.Lcopied:
    retsp 0
    .align 16
.Lcopy_byte:
    ld8u r3, r1[r2]
    st8 r3, r0[r2]
    { sub r2, r2, 1 ; bt r2, .Lcopy_byte }
    retsp 0
ECC_END(ecc_copy_bytes)

ECC_KERNEL(ecc_reverse_bytes, 0)
    ECC_ENTER_LEAF
    { ldc r3, 0 ; bf r2, .Lreversed }
    .align 16 /* so that the loop lies in one line of code */
.Lreverse:
    { sub r2, r2, 1 ; ld8u r11, r1[r3] }
    st8 r11, r0[r2]
    { add r3, r3, 1 ; bt r2, .Lreverse }
.Lreversed:
    retsp 0
ECC_END(ecc_reverse_bytes)

#endif
