/* Assembler macros that surround a field's generated kernels with what C can call.
 *
 * A kernel has r, a and b where C passes three arguments, and a frame that starts at Y + 1. It may
 * change every register but Y. */
#ifndef ECC_AVR_ENTRIES_H
#define ECC_AVR_ENTRIES_H

#include "ecc_avr_idioms.h"

/* clang-format off */

#define STACK_LOW 0x3d
#define STACK_HIGH 0x3e
#define STATUS 0x3f

/* The interpreter's own frame, which lies below the kernels'. */
#define NEXT_STEP 1
#define FIRST_STEP 3
#define REGISTERS 5
#define NEXT_DIGIT 7
#define RUNS_LEFT 9
#define DIGIT 11
#define STATE_SIZE 11

.macro store_pair place, low
    std Y+\place, \low
    std Y+\place+1, \low+1
.endm

.macro load_pair low, place
    ldd \low, Y+\place
    ldd \low+1, Y+\place+1
.endm

/* Y and the stack pointer go down by `size`. Interrupts stay off for one instruction after STATUS
 * is put back, so none sees half of the change. */
.macro move_stack size
    subi r28, lo8(\size)
    sbci r29, hi8(\size)
    in r0, STATUS
    cli
    out STACK_HIGH, r29
    out STATUS, r0
    out STACK_LOW, r28
.endm

.macro enter function, size
    .global \function
    .type \function, @function
\function:
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push r\n
    .endr
    in r28, STACK_LOW
    in r29, STACK_HIGH
    move_stack \size
.endm

.macro leave size
    move_stack -(\size)
    .irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop r\n
    .endr
    clr r1
    ret
.endm

.macro on_op op, kernel
    cpi r18, \op
    brne 1f
    jmp \kernel
1:
.endm

/* The 256 values of a linear map, from those of the eight bits. A byte is its address's low half. */
.macro ECC_LINEAR_TABLE field, label, images:vararg
    .section .progmem.ecc_\field, "a", @progbits
    .balign 256
\label:
    .rept 256
    .set .Lbits, . - \label
    .set .Lsum, 0
    .irp image, \images
    .set .Lsum, .Lsum ^ (\image * (.Lbits & 1))
    .set .Lbits, .Lbits >> 1
    .endr
    .byte .Lsum
    .endr
.endm

/* void ecc_FIELD_run(const ecc_step *, ecc_word *registers, const uint8_t *digits, unsigned runs) */
.macro interpreter field, size, frame_size
    enter ecc_\field\()_run, STATE_SIZE+\frame_size
    store_pair FIRST_STEP, 24
    store_pair REGISTERS, 22
    movw r26, r20
    movw r24, r18
.Lrun:
    ld r0, X+
    std Y+DIGIT, r0
    store_pair NEXT_DIGIT, 26
    store_pair RUNS_LEFT, 24
    load_pair 30, FIRST_STEP
    rjmp .Ldecode
.Lend_of_run:
    load_pair 26, NEXT_DIGIT
    load_pair 24, RUNS_LEFT
    sbiw r24, 1
    brne .Lrun
    rjmp .Lend_of_runs
.Lstep:
    adiw r28, STATE_SIZE
    rcall .Ldispatch
    sbiw r28, STATE_SIZE
    load_pair 30, NEXT_STEP
.Ldecode:
    lpm r18, Z+
    cpi r18, ECC_OP_END
    breq .Lend_of_run
    ldi r19, \size
    load_pair 2, REGISTERS
    .irp pointer, 24, 22, 20
    lpm r0, Z+
    mul r0, r19
    movw \pointer, r2
    add \pointer, r0
    adc \pointer+1, r1
    .endr
    store_pair NEXT_STEP, 30
    cpi r18, ECC_OP_SELECT
    brlo .Lstep
    ldd r19, Y+DIGIT
    breq .Lselect
    cpi r18, ECC_OP_SUB_TWICE
    breq .Lstep
    cpi r18, ECC_OP_SELECT_BY_BIT_1
    brsh .Lselect_by_higher_bit
    movw r20, r28 /* b is the digit's address */
    subi r20, lo8(-DIGIT)
    sbci r21, hi8(-DIGIT)
    rjmp .Lstep
.Lselect_by_higher_bit:
    breq 1f
    lsr r19
1:  lsr r19
.Lselect: /* a copy, from whichever address the digit picks */
    lsr r19
    sbc r19, r19
    .irp half, 0, 1
    eor 20+\half, 22+\half
    and 20+\half, r19
    eor 22+\half, 20+\half
    .endr
    ldi r18, ECC_OP_COPY
    rjmp .Lstep
.Lend_of_runs:
    leave STATE_SIZE+\frame_size
.endm

/* Defines ecc_FIELD_run and ecc_FIELD_apply, for elements of `size` bytes. The kernel FIELD_mul must
 * follow at once. With `has_extras` there are also those that only prime curves' formulas use. */
.macro ECC_ENTRIES field, size, frame_size, has_extras
    .section .text.ecc_\field, "ax", @progbits
    interpreter \field, \size, \frame_size

    enter ecc_\field\()_apply, \frame_size
    rcall .Ldispatch
    leave \frame_size

.Lnot_a_product:
    on_op ECC_OP_SQR, \field\()_sqr
    on_op ECC_OP_SUB, \field\()_sub
    on_op ECC_OP_ADD, \field\()_add
    .if \has_extras
    on_op ECC_OP_SUB_TWICE, \field\()_sub_twice
    on_op ECC_OP_THREE_HALVES, \field\()_three_halves
    on_op ECC_OP_NEGATE_IF, \field\()_negate_if
    .endif
    cpi r18, ECC_OP_GATHER
    brne .Lcopy
    movw r26, r20
    ld r0, X
    lsr r0
    ldi r19, \size
    mul r0, r19
    add r22, r0
    adc r23, r1
.Lcopy:
    movw r30, r22
    movw r26, r24
    .rept \size
    ld r0, Z+
    st X+, r0
    .endr
    ret

1:  rjmp .Lnot_a_product
.Ldispatch: /* the operation is in r18 */
    cpi r18, ECC_OP_MUL
    brne 1b
.endm

/* clang-format on */

#endif
