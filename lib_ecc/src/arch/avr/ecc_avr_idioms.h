/* Assembler macros for the commonest runs of instructions in the generated kernels
 * (codegen/avr/idioms.py). Each stands for just the instructions that it lists. */
#ifndef ECC_AVR_IDIOMS_H
#define ECC_AVR_IDIOMS_H

/* clang-format off */

/* The pair of registers from `low` = a * b. */
.macro mulw low, a, b
    mul \a, \b
    movw \low, r0
.endm

/* high:low += a * b, which leaves its carry in the flag. */
.macro mac low, high, a, b
    mul \a, \b
    add \low, r0
    adc \high, r1
.endm

/* For each pair of registers in turn, the first gains the second and the carry. */
.macro chain to, from, rest:vararg
    adc \to, \from
    .ifnb \rest
    chain \rest
    .endif
.endm

/* adcm, sbcm and eorm take their operand from memory, through the register `through`.
 * adcs, sbcs and eors store their result. */
.macro define_memory_forms op
    .macro \op\()m to, through, place
    ldd \through, \place
    \op \to, \through
    .endm
    .macro \op\()s to, from, place
    \op \to, \from
    std \place, \to
    .endm
.endm

define_memory_forms adc
define_memory_forms sbc
define_memory_forms eor

/* clang-format on */

#endif
