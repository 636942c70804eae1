/* The parts of SHA-256 for ecc_par_hash.c, which declares them, on XS1. */
#include "ecc_sha256_xcore.h"

#if ECC_XCORE_ASSEMBLY && !ECC_DUAL_ISSUE

#define zero r3
#define sum r4
#define x r5
#define y r6
#define high r7

/* The schedule keeps every W in its frame. */
#define link r0
#define message r1
#define oldest r1 /* W of round t - 16 */
#define constant r2
#define PARTIAL sp[8]
#define SCHEDULE_AT 10
#define SCHEDULE_FRAME 74 /* SCHEDULE_AT + 64 */

ECC_FUNCTION(ecc_par_sha256_schedule, SCHEDULE_FRAME)
    ECC_ENTER(SCHEDULE_FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    ldaw high, sp[SCHEDULE_AT]
    ldc y, 16
    .align 4
.Lload_message:
    ldw sum, message[0]; add message, message, 4
    byterev sum, sum
    ldw x, constant[0]; add constant, constant, 4
    stw sum, high[0]; add sum, sum, x
    out res[link], sum; add high, high, 4
    sub y, y, 1; bt y, .Lload_message

    ldaw oldest, sp[SCHEDULE_AT]
    ldaw x, sp[SCHEDULE_FRAME - 16]
    stw x, END
    ldc zero, 0
    LOAD_SMALL_SIGMAS
    .align 4
.Lschedule:
    ldw sum, oldest[1]; shr y, sum, 3
    SMALL_SIGMA(sum, r8, r9)
    ldw y, oldest[0]; add x, x, y
    ldw y, oldest[9]; add x, x, y
    stw x, PARTIAL; ldc high, 14
    ldw sum, oldest[high]; add oldest, oldest, 4
    shr y, sum, 8; shr y, y, 2
    SMALL_SIGMA(sum, r10, r11)
    ldw y, PARTIAL; add x, x, y
    ldw y, constant[0]; ldc high, 15
    stw x, oldest[high]
    add x, x, y; out res[link], x
    ldw y, END; add constant, constant, 4
    eq y, y, oldest; bf y, .Lschedule
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp SCHEDULE_FRAME
ECC_END(ecc_par_sha256_schedule)

/* All of the rounds. */
#define pair r0
#define a r1
#define e r2
#define LINK sp[12]
#define FROM_LINK ldw x, LINK; in x, res[x]; mov x, x

ECC_FUNCTION(ecc_par_sha256_rounds, FRAME)
    ECC_ENTER(FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    stw r0, STATE
    stw r1, LINK
    LOAD_STATE(.Lload_state)
    ldc zero, 0
    LOAD_SMALL_SIGMAS
    LOAD_BIG_SIGMAS
    ROUNDS(.Lround, FROM_LINK)
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp FRAME
ECC_END(ecc_par_sha256_rounds)

/* Half of each round. A core holds its four words in registers, and the newest takes the place of
 * the oldest. In each round the halves trade d for T1. Each sends one word before it needs one, and
 * a link holds two, so neither can block the other for good. */
#define other_half r1
#define schedule r2
#define LEFT sp[9]
#define HALF_FRAME 10

#define ROUND_A_TO_D(newest, second, third, oldest) \
    out res[other_half], oldest; or y, newest, second; and y, y, third; and x, newest, second; \
    or oldest, x, y; ldc y, 1 << 10; BIG_SIGMA(newest, y, r8, r9); add oldest, oldest, x; \
    in x, res[other_half]; add oldest, oldest, x

#define ROUND_E_TO_H(newest, second, third, oldest) \
    xor x, second, third; and x, x, newest; xor x, x, third; add oldest, oldest, x; \
    ldc y, 1 << 7; BIG_SIGMA(newest, y, r8, r9); add oldest, oldest, x; \
    in x, res[schedule]; add oldest, oldest, x; out res[other_half], oldest; \
    in x, res[other_half]; add oldest, oldest, x

#define ADD_TO_STATE(word, i) ldw y, x[i]; add y, y, word; stw y, x[i]

/* `middle` and `most` are the exponents for BIG_SIGMA. */
#define HALF(label, round, middle, most) \
    ECC_ENTER(HALF_FRAME); ECC_FOR_SAVED_REGISTERS(stw); stw r0, STATE; \
    ldw r4, r0[1]; ldw r10, r0[2]; ldw r11, r0[3]; ldw r0, r0[0]; ldc zero, 0; \
    ldc r8, 1 << (middle - 16); shl r8, r8, 16; ldc r9, 1 << (most - 16); shl r9, r9, 16; \
    ldc y, 16; \
label: \
    stw y, LEFT; \
    round(r0, r4, r10, r11); round(r11, r0, r4, r10); \
    round(r10, r11, r0, r4); round(r4, r10, r11, r0); \
    ldw y, LEFT; sub y, y, 1; bt y, label; \
    ldw x, STATE; \
    ADD_TO_STATE(r0, 0); ADD_TO_STATE(r4, 1); ADD_TO_STATE(r10, 2); ADD_TO_STATE(r11, 3); \
    ECC_FOR_SAVED_REGISTERS(ldw); retsp HALF_FRAME

ECC_FUNCTION(ecc_par_sha256_a_to_d, HALF_FRAME)
    HALF(.La_to_d, ROUND_A_TO_D, 19, 30)
ECC_END(ecc_par_sha256_a_to_d)

ECC_FUNCTION(ecc_par_sha256_e_to_h, HALF_FRAME)
    HALF(.Le_to_h, ROUND_E_TO_H, 21, 26)
ECC_END(ecc_par_sha256_e_to_h)

#endif
