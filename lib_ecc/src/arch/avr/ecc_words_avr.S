/* The carry chains, selections and wiping of ecc_arch.h. Counts of words are below 64.
 *
 * avr-gcc passes arguments from r25 down, and takes a word back in r22 to r25. r1 is 0, and a
 * function may change r0, r18 to r27 and Z. */
#include "ecc_target.h"

#if ECC_AVR

.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

.macro return_carry
    clr r22
    clr r23
    movw r24, r22
    adc r22, r1
    ret
.endm

.macro chain name, instruction
function \name
    push r28
    push r29
    movw r28, r24
    movw r26, r22
    movw r30, r20
    clc
1:  .rept 4
    ld r0, X+
    ld r19, Z+
    \instruction r0, r19
    st Y+, r0
    .endr
    dec r18 /* leaves the carry alone */
    brne 1b
    pop r29
    pop r28
    return_carry
.endm

chain ecc_words_add, adc
chain ecc_words_sub, sbc

/* A byte of a at a time. The factor is in r18 to r21, and what overflows in r22 to r25. */
function ecc_words_mul_add
    .irp n, 14, 15, 16, 17
    push r\n
    .endr
    movw r30, r24
    movw r26, r22
    .irp n, 14, 22, 23, 24, 25
    clr r\n
    .endr
    lsl r16
    lsl r16
.macro column sum, factor, above
    mul r15, \factor
    add \sum, r0
    adc r1, r14
    add \sum, \above
    adc r1, r14
    mov \above, r1
.endm
1:  ld r15, X+
    ld r17, Z
    column r17, r18, r22
    column r22, r19, r23
    column r23, r20, r24
    column r24, r21, r25
    st Z+, r17
    dec r16
    brne 1b
    clr r1
    .irp n, 17, 16, 15, 14
    pop r\n
    .endr
    ret

function ecc_words_copy_if
    movw r30, r24
    movw r26, r22
    mov r19, r16
    neg r18
1:  .rept 4
    ld r0, X+
    ld r20, Z
    eor r0, r20
    and r0, r18
    eor r20, r0
    st Z+, r20
    .endr
    dec r19
    brne 1b
    ret

function ecc_word_equal
    .irp n, 0, 1, 2, 3
    eor 18+\n, 22+\n
    or r18, 18+\n
    .endr
    subi r18, 1
    return_carry

function ecc_declassify
    ret

/* Goes down from the stack pointer, but never from above the static data into it. An interrupt's
 * frame comes and goes between two of these stores, so none is harmed. */
function ecc_wipe_stack
    in r26, 0x3d
    in r27, 0x3e
    adiw r26, 1
    movw r30, r26
    subi r30, lo8(__heap_start)
    sbci r31, hi8(__heap_start)
    .rept 2
    lsr r31
    ror r30
    .endr
    cp r30, r24
    cpc r31, r25
    brsh 2f
    movw r24, r30
    rjmp 2f
1:  .rept 4
    st -X, r1
    .endr
2:  sbiw r24, 1
    brcc 1b
    .global ecc_wipe_registers
ecc_wipe_registers:
    .irp n, 0, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 30, 31
    clr r\n
    .endr
    clt
    cp r1, r1 /* sets every other flag too */
    ret

#endif
