/* void ecc_sha256_kernel(uint32_t state[8], const uint8_t *block, const uint32_t constants[64]), on XS1.
 *
 * A round's pair of words (ecc_sha256_xcore.h) first holds its W and W + K. */
#include "ecc_sha256_xcore.h"

#if ECC_XCORE_ASSEMBLY && !ECC_DUAL_ISSUE

#define PARTIAL sp[12]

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

#define FROM_PAIR ldw x, pair[9]

ECC_FUNCTION(ecc_sha256_kernel, FRAME)
    ECC_ENTER(FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    stw r0, STATE
    LOAD_STATE(.Lload_state)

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
    LOAD_SMALL_SIGMAS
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

    LOAD_BIG_SIGMAS
    ROUNDS(.Lround, FROM_PAIR)
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp FRAME
ECC_END(ecc_sha256_kernel)

#endif
