/* void ecc_sha512_kernel(uint32_t state[16], const uint8_t *block, const uint32_t constants[160])
 *
 * The loops round the two generated steps. codegen/xcore/kernels/sha512.py describes their rows, of which
 * the frame has one for each round, and four below those for the state. */
#include "ecc_asm_dual.h"

#if ECC_XCORE_ASSEMBLY && (ECC_CONF_SHA384 || ECC_CONF_SHA512)

#define STATE sp[8]
#define CONSTANT sp[9]
#define PLACE sp[10]
#define LEFT sp[11]
#define ROWS 12
#define FRAME 348 /* ROWS + 4 * (4 + 80) */
#define STEP_STACK_WORDS ECC_BY_ISSUE(12, 24)

/* Runs `count` times, with r0 at the row `first` and then at each after it. */
#define FOR_ROWS(label, first, count) \
    ldaw r0, sp[ROWS + 4 * first]; ldc r3, count; \
label: \
    sub r3, r3, 1; stw r3, LEFT; ldaw r3, r0[4]; stw r3, PLACE
#define NEXT_ROW(label) ldw r0, PLACE; ldw r3, LEFT; bt r3, label

/* With r0 at a word of the state's a to d, r3 gets the address of the one four places on. */
#define SECOND_HALF ldaw r3, r0[8]

/* Adds a 64-bit word of a row to one of the state. */
#define ADD_TO(state, row, word) \
    ldw r4, state[1]; ldw r5, row[word + 1]; ladd r6, r4, r4, r5, r7; \
    stw r4, state[1]; ldw r4, state[0]; add r4, r4, r6; ldw r5, row[word]; add r4, r4, r5; \
    stw r4, state[0]

ECC_FUNCTION(ecc_sha512_kernel, FRAME + STEP_STACK_WORDS)
    ECC_ENTER(FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    stw r0, STATE
    stw r2, CONSTANT
    ldaw r2, sp[ROWS + 4 * 3] /* a and e go in the highest of the four */
    ldc r8, 4
.Lload_state:
    SECOND_HALF
    ldw r4, r0[0]; stw r4, r2[0]; ldw r4, r0[1]; stw r4, r2[1]
    ldw r4, r3[0]; stw r4, r2[2]; ldw r4, r3[1]; stw r4, r2[3]
    ldaw r2, r2[-4]
    add r0, r0, 8; sub r8, r8, 1; bt r8, .Lload_state

    ldaw r2, sp[ROWS + 4 * 4]
    ldc r8, 16
    .align 4
.Lload_message:
    TWO(ldw r4, r1[0]; sub r8, r8, 1)
    TWO(ldw r5, r1[1]; add r1, r1, 8)
    byterev r4, r4; byterev r5, r5
    stw r4, r2[0]; stw r5, r2[1]
    ldaw r2, r2[4]
    bt r8, .Lload_message

    FOR_ROWS(.Lextend, 4, 64)
    ldc r1, 16 * 9; add r1, r1, r0
    ldc r2, 16 * 14; add r2, r2, r0
    bl ecc_sha512_extend
    NEXT_ROW(.Lextend)

    FOR_ROWS(.Lround, 0, 80)
    TWO(ldc r1, 16 * 3; ldw r2, CONSTANT)
    add r3, r2, 8
    TWO(stw r3, CONSTANT; add r1, r1, r0)
    bl ecc_sha512_round
    NEXT_ROW(.Lround)

    ldw r0, STATE
    ldaw r2, sp[FRAME - 4]
    ldc r7, 0
    ldc r8, 4
.Ladd_to_state:
    SECOND_HALF
    ADD_TO(r0, r2, 0)
    ADD_TO(r3, r2, 2)
    ldaw r2, r2[-4]
    add r0, r0, 8; sub r8, r8, 1; bt r8, .Ladd_to_state
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp FRAME
ECC_END(ecc_sha512_kernel)

#endif
