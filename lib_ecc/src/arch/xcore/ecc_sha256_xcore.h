/* What the ways to compute SHA-256 share. They define the registers x, y, high and zero.
 *
 * XS1 cannot rotate, but lmul by 2^n gives both halves of a rotation left by n. The high half of a
 * smaller rotation fits in the zeros under the low half of a larger one, where lmul adds it free.
 * Short instructions go in pairs, at most one of them a load or store, to avoid fetch no-ops. */
#ifndef ECC_SHA256_XCORE_H
#define ECC_SHA256_XCORE_H

#include "ecc_asm.h"

// clang-format off

/* x = the sum of two rotations of `word` and of y. Each is given by its power of two. */
#define SMALL_SIGMA(word, less, more) \
    lmul high, x, word, less, zero, zero; xor x, x, y; \
    lmul high, y, word, more, high, zero; xor x, x, y; xor x, x, high

/* x = the sum of three rotations of `word`. */
#define BIG_SIGMA(word, least, middle, most) \
    lmul high, x, word, least, zero, zero; lmul high, y, word, middle, high, zero; xor x, x, y; \
    lmul high, y, word, most, high, zero; xor x, x, y; xor x, x, high

/* The powers of two for sigma 0 in r8 and r9, and for sigma 1 in r10 and r11. */
#define LOAD_SMALL_SIGMAS \
    ldc r8, 1 << 14; shl r9, r8, 8; shl r9, r9, 3; ldc r10, 1 << 13; ldc r11, 1 << 15

/* From those, the middle and the most for Sigma 1 in r8 and r9, and for Sigma 0 in r10 and r11. The
 * least go in the frame. */
#define LOAD_BIG_SIGMAS \
    ldc x, 1 << 7; stw x, TWO_7; shl x, x, 3; stw x, TWO_10; \
    shl r8, r11, 6; shl r9, r9, 1; shl r10, r11, 4; shl r11, r9, 4

/* The rest is for a frame with a pair of words for each round, which gets the round's new a and e.
 * The four pairs below it are then d h, c g, b f and a e, so nothing is ever rotated. */
#define STATE sp[8]
#define END sp[9]
#define TWO_7 sp[10]
#define TWO_10 sp[11]
#define PAIRS 14
#define FRAME 150 /* PAIRS + 2 * (4 + 64) */

/* From the state in r0, which it overwrites. */
#define LOAD_STATE(label) \
    ldaw x, sp[PAIRS + 8]; ldc y, 4; \
label: \
    sub x, x, 8; ldw high, r0[0]; stw high, x[0]; sub y, y, 1; \
    ldw high, r0[4]; add r0, r0, 4; stw high, x[1]; bt y, label

/* All 64, and the sum with the state. `take` is an odd number of short instructions that leave the
 * round's W + K in x. */
#define ROUNDS(label, take) \
    ldaw x, sp[FRAME - 2 * 4]; stw x, END; ldaw pair, sp[PAIRS]; ldw a, pair[6]; ldw e, pair[7]; \
    .align 4; \
label: \
    ldw sum, pair[5]; and sum, sum, e; ldw x, pair[3]; andnot x, e; \
    ldw y, pair[1]; add sum, sum, x; take; add sum, sum, y; \
    ldw y, TWO_7; add sum, sum, x; BIG_SIGMA(e, y, r8, r9); \
    ldw e, pair[0]; add sum, sum, x; ldw x, pair[4]; add e, e, sum; \
    stw e, pair[9]; or y, a, x; ldw high, pair[2]; and x, x, a; and y, y, high; or x, x, y; \
    ldw y, TWO_10; add sum, sum, x; BIG_SIGMA(a, y, r10, r11); \
    ldw y, END; add a, sum, x; stw a, pair[8]; add pair, pair, 8; eq y, y, pair; bf y, label; \
    ldw r1, STATE; ldaw pair, pair[8]; ldc y, 4; \
label##_done: \
    ldw x, r1[0]; sub pair, pair, 8; ldw sum, pair[0]; add x, x, sum; stw x, r1[0]; sub y, y, 1; \
    ldw x, r1[4]; add r1, r1, 4; ldw sum, pair[1]; add x, x, sum; stw x, r1[3]; bt y, label##_done

// clang-format on

#endif
