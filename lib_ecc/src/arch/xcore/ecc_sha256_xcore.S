/* void ecc_sha256_xcore(uint32_t state[8], const uint8_t *block, const uint32_t constants[64])
 *
 * The frame has a pair of words for each round: first W and W + K, which the round replaces by its
 * new a and e. The four pairs below it are then d h, c g, b f and a e, so nothing is ever rotated.
 *
 * XS1 cannot rotate, but lmul by 2^n gives both halves of a rotation left by n. The high half of a
 * smaller rotation fits in the zeros under the low half of a larger one, where lmul adds it free.
 * Short instructions go in pairs, at most one of them a load or store, to avoid fetch no-ops. */
#include "ecc_asm.h"

#if ECC_ASSEMBLY

#define STATE sp[8]
#define END sp[9]
#define TWO_7 sp[10]
#define TWO_10 sp[11]
#define PARTIAL sp[11] /* only before the rounds */
#define PAIRS 12
#define FRAME 148 /* PAIRS + 2 * (4 + 64) */

#define pair r0
#define zero r3
#define sum r4
#define x r5
#define y r6
#define high r7

/* For the schedule. */
#define message r1
#define oldest r1 /* the pair of round t - 16 */
#define constant r2

/* For the rounds. */
#define a r1
#define e r2

/* x = the sum of two rotations of `word` and of y. */
#define SMALL_SIGMA(word, less, more) \
    lmul high, x, word, less, zero, zero; xor x, x, y; \
    lmul high, y, word, more, high, zero; xor x, x, y; xor x, x, high

/* x = the sum of three rotations of `word`. The least power of two is in y. */
#define BIG_SIGMA(word, middle, most) \
    lmul high, x, word, y, zero, zero; lmul high, y, word, middle, high, zero; xor x, x, y; \
    lmul high, y, word, most, high, zero; xor x, x, y; xor x, x, high

ECC_FUNCTION(ecc_sha256_xcore, FRAME)
    ECC_ENTER(FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    stw r0, STATE
    ldaw x, sp[PAIRS + 8]
    ldc y, 4
.Lload_state:
    sub x, x, 8; ldw r8, r0[0]
    stw r8, x[0]; sub y, y, 1
    ldw r8, r0[4]; add r0, r0, 4
    stw r8, x[1]; bt y, .Lload_state

    ldaw pair, sp[PAIRS + 8]
    ldc y, 16
    .align 4
.Lload_message:
    ldw sum, message[0]; add message, message, 4
    byterev sum, sum
    ldw x, constant[0]; add constant, constant, 4
    stw sum, pair[0]; add sum, sum, x
    stw sum, pair[1]; add pair, pair, 8
    sub y, y, 1; bt y, .Lload_message

    ldaw oldest, sp[PAIRS + 8]
    ldaw x, sp[FRAME - 2 * 7]
    stw x, END
    ldc zero, 0
    ldc r8, 1 << 14
    shl r9, r8, 8
    shl r9, r9, 3 /* 2^25 */
    ldc r10, 1 << 13
    ldc r11, 1 << 15
    ldaw pair, sp[PAIRS + 8 + 2 * 9] /* that of round t - 7 */
    .align 4
.Lschedule:
    ldw sum, oldest[2]; shr y, sum, 3
    SMALL_SIGMA(sum, r8, r9)
    ldw y, oldest[0]; add x, x, y
    ldw y, pair[0]; add x, x, y
    ldw sum, pair[10]; add pair, pair, 8
    stw x, PARTIAL; shr y, sum, 8
    shr y, y, 2; add oldest, oldest, 8
    SMALL_SIGMA(sum, r10, r11)
    ldw y, PARTIAL; add x, x, y
    ldw y, constant[0]; add high, pair, 8
    stw x, high[10]; add x, x, y
    stw x, high[11]; add constant, constant, 4
    ldw y, END; eq y, y, pair
    bf y, .Lschedule

    ldaw x, sp[FRAME - 2 * 4]
    stw x, END
    ldc x, 1 << 7
    stw x, TWO_7
    shl x, x, 3
    stw x, TWO_10
    shl r8, r11, 6 /* 2^21 */
    shl r9, r9, 1  /* 2^26 */
    shl r10, r11, 4 /* 2^19 */
    shl r11, r9, 4 /* 2^30 */
    ldaw pair, sp[PAIRS]
    ldw a, pair[6]
    ldw e, pair[7]
    .align 4
.Lround:
    ldw sum, pair[5]; and sum, sum, e
    ldw x, pair[3]; andnot x, e
    ldw y, pair[1]; add sum, sum, x
    ldw x, pair[9]; add sum, sum, y
    ldw y, TWO_7; add sum, sum, x
    BIG_SIGMA(e, r8, r9)
    ldw e, pair[0]; add sum, sum, x
    ldw x, pair[4]; add e, e, sum
    stw e, pair[9]; or y, a, x
    ldw high, pair[2]; and x, x, a
    and y, y, high; or x, x, y
    ldw y, TWO_10; add sum, sum, x
    BIG_SIGMA(a, r10, r11)
    ldw y, END; add a, sum, x
    stw a, pair[8]; add pair, pair, 8
    eq y, y, pair; bf y, .Lround

    ldw r1, STATE
    ldaw pair, pair[8]
    ldc y, 4
.Ladd_to_state:
    ldw x, r1[0]; sub pair, pair, 8
    ldw sum, pair[0]; add x, x, sum
    stw x, r1[0]; sub y, y, 1
    ldw x, r1[4]; add r1, r1, 4
    ldw sum, pair[1]; add x, x, sum
    stw x, r1[3]; bt y, .Ladd_to_state
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp FRAME
ECC_END(ecc_sha256_xcore)

#endif
