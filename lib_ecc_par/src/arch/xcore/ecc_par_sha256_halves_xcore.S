/* The two halves of SHA-256's rounds, of ecc_par_sha_parts.h. Each holds its four words in registers.
 *
 * In each round they trade d for T1. d is sent a round early, so it is there when it is needed. A
 * link holds two words, so neither can block the other for good. The last d is for no round. */
#include "ecc_asm_dual.h"

#if ECC_XCORE_ASSEMBLY

#define other_half r1
#define y r2
#define zero r3

/* SIGMA(x, word, least) sets x to the sum of three rotations of the word, and overwrites y. Its
 * constants are in r8 to r10, as LOAD_SIGMA leaves them, by the counts to rotate right. */
#if ECC_DUAL_ISSUE
/* The least rotation is done last, to the sum, so that two temporaries are enough. */
#define LOAD_SIGMA(least, middle, most) \
    { ldc r8, middle - least ; ldc r9, most - least }; { ldc r10, least ; ldc zero, 0 }
#define SIGMA(x, word, most) \
    lextract x, word, word, r8, 32; lextract y, word, word, r9, 32; xor4 x, x, y, word, zero; \
    lextract x, x, x, r10, 32
/* The sums of rounds 0 to 15 lie after the others (codegen/xcore/kernels/sha256.py). */
#define FIRST_SUMS 48
#define LATER_SUMS 0
#else
/* ecc_sha256_xcore.h explains how lmul rotates. r10 holds its high words. */
#define LOAD_SIGMA(least, middle, most) \
    ldc r8, 1 << (16 - middle); shl r8, r8, 16; ldc r9, 1 << (16 - least); shl r9, r9, 16; \
    ldc zero, 0
#define SIGMA(x, word, most) \
    ldc y, 1 << (32 - most); lmul r10, x, word, y, zero, zero; lmul r10, y, word, r8, r10, zero; \
    xor x, x, y; lmul r10, y, word, r9, r10, zero; xor x, x, y; xor x, x, r10
#define FIRST_SUMS 0
#define LATER_SUMS 16
#endif

#define FRAME 14
#define HALF sp[8]
#define SCHEDULE sp[9]
#define NEXT sp[10]
#define END sp[11]

#define ADD_TO_HALF(i, word) ldw y, zero[i]; add y, y, word; stw y, zero[i]
#define LEAVE(first, second, third, fourth) \
    ldw zero, HALF; \
    ADD_TO_HALF(0, first); ADD_TO_HALF(1, second); ADD_TO_HALF(2, third); ADD_TO_HALF(3, fourth); \
    ECC_FOR_SAVED_REGISTERS(ldw); retsp FRAME

/* The new a takes the place of d, which has been sent. `spare` and `last` fill two idle lanes. */
#define ROUND_A_TO_D(a, b, c, d, spare, last) \
    TWO(or d, a, b; and y, a, b); TWO(and d, d, c; in r11, res[other_half]); \
    TWO(or d, d, y; out res[other_half], c); TWO(add d, d, r11; spare); \
    SIGMA(r11, a, 22); TWO(add d, d, r11; last)
#define IDLE mov y, y
#define COUNT sub r0, r0, 1
#define AGAIN bt r0, .La_to_d

ECC_KERNEL(ecc_par_sha256_a_to_d, FRAME)
    ECC_ENTER(FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    stw r0, HALF
    ldw r7, r0[3]
    TWO(ldw r4, r0[0]; out res[other_half], r7)
    ldw r5, r0[1]
    TWO(ldw r6, r0[2]; ldc r0, 16)
    LOAD_SIGMA(2, 13, 22)
    .align 4
.La_to_d:
    ROUND_A_TO_D(r4, r5, r6, r7, IDLE, IDLE)
    ROUND_A_TO_D(r7, r4, r5, r6, IDLE, IDLE)
    ROUND_A_TO_D(r6, r7, r4, r5, IDLE, IDLE)
    ROUND_A_TO_D(r5, r6, r7, r4, COUNT, AGAIN)
    LEAVE(r4, r5, r6, r7)
ECC_END(ecc_par_sha256_a_to_d)

/* In: h already has this round's W + K. g joins the next round's, which `fetch` puts in x, before
 * andnot overwrites it. So the new e is in g, and the new h in x. The registers come round again
 * after six rounds. */
#define sums r0
#define ROUND_E_TO_H(e, f, g, h, x, ...) \
    SIGMA(x, e, 25); TWO(add h, h, x; and y, e, f); TWO(add h, h, y; __VA_ARGS__); \
    TWO(add x, x, g; andnot g, e); TWO(add h, h, g; in y, res[other_half]); \
    TWO(out res[other_half], h; add g, h, y)
#define THREE_ROUNDS(h, x, first) \
    ROUND_E_TO_H(r4, r5, r6, h, x, ldw x, sums[first]); \
    ROUND_E_TO_H(r6, r4, r5, x, h, ldw h, sums[first + 1]); \
    ROUND_E_TO_H(r5, r6, r4, h, x, ldw x, sums[first + 2])

ECC_KERNEL(ecc_par_sha256_e_to_h, FRAME)
    ECC_ENTER(FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    TWO(stw r0, HALF; mov r11, r3)
    stw r2, SCHEDULE
    ldw r4, r0[0]; ldw r5, r0[1]; ldw r6, r0[2]; ldw r7, r0[3]
    LOAD_SIGMA(6, 11, 25)
    chkct res[r2], 1
    ldw sums, r11[0]
    ldc y, 4 * LATER_SUMS; add y, y, sums; stw y, NEXT
    ldc r11, 4 * 48; add y, y, r11; stw y, END
    ldc y, 4 * FIRST_SUMS; add sums, sums, y
    ldw y, sums[0]; add r7, r7, y
    .align 4
    THREE_ROUNDS(r7, r11, 1)
    ldaw sums, sums[4]
.Ltwelve_rounds:
    THREE_ROUNDS(r11, r7, 0)
    THREE_ROUNDS(r7, r11, 3)
    THREE_ROUNDS(r11, r7, 6)
    THREE_ROUNDS(r7, r11, 9)
    TWO(ldw sums, NEXT; ldc r7, 4 * 12)
    TWO(ldw y, END; add r7, r7, sums)
    TWO(stw r7, NEXT; eq y, y, sums)
    ldw r7, SCHEDULE
    bt y, .Llast_round
    chkct res[r7], 1
    bu .Ltwelve_rounds
.Llast_round:
    outct res[r7], 1
    ROUND_E_TO_H(r4, r5, r6, r11, r7, ldc r7, 0)
    in y, res[other_half]
    LEAVE(r6, r4, r5, r7)
ECC_END(ecc_par_sha256_e_to_h)

#endif
