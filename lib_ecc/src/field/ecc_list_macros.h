/* Turns the generated steps of ecc_steps.h into lists for the interpreter (ecc_run.h).
 *
 * A step is written as SHAPE(registers, OPERATION). The shape's letters say which registers are
 * given: r for the result, and a and b for the operands. Where there is no r, the result takes the
 * place of a. So RAB(8,0,1,MUL) sets register 8 to the product of registers 0 and 1.
 *
 * Whoever includes the steps first defines FAMILY, and gets an array NAME_FAMILY for each program
 * of that family of curves. ecc_script.h gives the same macros their meanings on xCORE. */
#ifndef ECC_LIST_MACROS_H
#define ECC_LIST_MACROS_H

#include "ecc_run.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these expand to parts of an initialiser.

/* An operation opens an entry, and the shape then completes it. */
#define MUL {ECC_OP_MUL,
#define SQR {ECC_OP_SQR,
#define ADD {ECC_OP_ADD,
#define SUB {ECC_OP_SUB,
#define COPY {ECC_OP_COPY,
#define SELECT {ECC_OP_SELECT,
#define NEGATE_IF {ECC_OP_NEGATE_IF,
#define THREE_HALVES {ECC_OP_THREE_HALVES,
#define SUB_TWICE {ECC_OP_SUB_TWICE,
#define GATHER {ECC_OP_GATHER,
#define SCATTER {ECC_OP_SCATTER,
#define ADD_TWICE {ECC_OP_ADD_TWICE,
#define ADD_A24 {ECC_OP_ADD_A24,
#define TIMES_6 {ECC_OP_TIMES_6,

#define RAB(r, a, b, ...) __VA_ARGS__ r, a, b},
#define RA(r, a, ...) __VA_ARGS__ r, a, 0},
#define AB(a, b, ...) __VA_ARGS__ a, a, b},
#define A(a, ...) __VA_ARGS__ a, a, 0},

/* r = ab - c and r = a^2 - c, after any waits. r is not c, so a list takes two steps. */
#define MUL_SUB(r, a, b, c, ...) RAB(r, a, b, __VA_ARGS__ MUL) AB(r, c, SUB)
#define SQR_SUB(r, a, c, ...) RA(r, a, __VA_ARGS__ SQR) AB(r, c, SUB)

/* A product whose columns a team may share. In a list it is a step like any other. */
#define PRODUCT(operation, shape, ...) shape(__VA_ARGS__, operation)

/* With these a script fetches the digit of a run, and hands it to a step. The interpreter always
 * has the digit at hand. */
#define NEXT_DIGIT
#define DIGIT

#define END_OF_LIST {ECC_OP_END, 0, 0, 0}
#define LIST_NAME(name) ECC_PASTE_(name##_, FAMILY)

/* `fours` says how many registers a script names, and a list has no use for it. */
#define PROGRAM(name, fours) static const ecc_step ECC_ROM LIST_NAME(name)[] = {
#define END_PROGRAM(name) END_OF_LIST};

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/* 1 leaves out the programs that no split of lib_ecc_par runs. */
#ifndef ONLY_SPLITTABLE
#define ONLY_SPLITTABLE 0
#endif

#define FAMILY_IS(name) (ECC_PASTE_(ECC_FAMILY_, FAMILY) == ECC_FAMILY_##name)

#endif
