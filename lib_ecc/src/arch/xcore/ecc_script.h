/* Turns the generated steps of ecc_steps.h into xCORE scripts. ecc_list_macros.h explains how a
 * step is written.
 *
 * A script is straight-line code. A step loads up to three pointers and calls a kernel, in 5 to 7
 * slots. Kernels overwrite r0 to r11, and dp and cp are not ours, so all that a script knows is in
 * the frame of ecc_run_script(). Whoever includes the steps first defines FIELD, ELEMENT_BYTES,
 * FUSED, CURVE and FAMILY. */
#ifndef ECC_SCRIPT_H
#define ECC_SCRIPT_H

#include "ecc_asm_dual.h"
#include "ecc_frame.h"

// clang-format off

/* The frame. Words 4 and 12 to 16 are lib_ecc_par's. */
#define FRAME_DIGIT sp[1]
#define FRAME_DIGITS sp[2] /* the address of the next digit */
#define FRAME_RUNS sp[3]   /* the runs that are left, this one included */
#define FRAME_SAVED(op) \
    op r4, sp[5]; ECC_PAIR(op, r5, r6, 3); ECC_PAIR(op, r7, r8, 4); ECC_PAIR(op, r9, r10, 5)
#define FRAME_POINTER(register) sp[17 + register]
#define FRAME_WORDS(pointers) (18 + pointers)

/* Saves or restores r4 to r10 in the frame of an entry point (codegen/xcore/entries.py). */
#define ENTRY_SAVED(op) \
    ECC_PAIR(op, r4, r5, 4); ECC_PAIR(op, r6, r7, 5); ECC_PAIR(op, r8, r9, 6); op r10, sp[14]

#define JOINED(a, b, c, d, e) a##b##c##d##e
#define JOIN(a, b, c, d, e) JOINED(a, b, c, d, e)
#define KERNEL(name) JOIN(ecc, _, FIELD, _, name)
#define LABEL(name) .JOIN(L, ROLE, name, _, CURVE)
#define FAMILY_IS(name) (ECC_PASTE_(ECC_FAMILY_, FAMILY) == ECC_FAMILY_##name)

/* A script is entered with the address of the registers in r1. BEGIN saves the caller's registers,
 * and puts the addresses of the first 4 * fours elements in the frame. */
#define BEGIN(fours) ldc r2, ELEMENT_BYTES; ldc r3, fours; bl ecc_run_begin;
#define NEXT_DIGIT \
    ldw r1, FRAME_DIGITS; ldc r0, 0; ld8u r0, r1[r0]; add r1, r1, 1; stw r0, FRAME_DIGIT; \
    stw r1, FRAME_DIGITS;
#define WHILE_RUNS_ARE_LEFT(label) ldw r0, FRAME_RUNS; sub r0, r0, 1; stw r0, FRAME_RUNS; bt r0, label;

/* C holds a script only by its address, and gets that from the FINDER function. It shares a block
 * with the script, so they are linked together, and the stack that it declares covers the kernels. */
#define FINDER(name) JOIN(ecc_script, ROLE, name, _, CURVE)
#define PROGRAM(name, fours) \
    ECC_FUNCTION(FINDER(name), KERNEL_STACK_WORDS) \
    ECC_ENTER_LEAF; ldap r11, LABEL(name); mov r0, r11; retsp 0; \
    LABEL(name): BEGIN(fours) LABEL(name##_run):
#define END_PROGRAM(name) WHILE_RUNS_ARE_LEFT(LABEL(name##_run)) END ECC_END(FINDER(name));

/* These load a kernel's arguments. In the last two, the result takes the place of a. */
#define LOAD_RAB(r, a, b) ldw r0, FRAME_POINTER(r); ldw r1, FRAME_POINTER(a); ldw r2, FRAME_POINTER(b);
#define LOAD_RA(r, a) ldw r0, FRAME_POINTER(r); ldw r1, FRAME_POINTER(a);
#define LOAD_AB(a, b) ldw r1, FRAME_POINTER(a); mov r0, r1; ldw r2, FRAME_POINTER(b);
#define LOAD_A(a) ldw r1, FRAME_POINTER(a); mov r0, r1;

#define RAB(r, a, b, ...) STEP(LOAD_RAB(r, a, b) __VA_ARGS__)
#define RA(r, a, ...) STEP(LOAD_RA(r, a) __VA_ARGS__)
#define AB(a, b, ...) STEP(LOAD_AB(a, b) __VA_ARGS__)
#define A(a, ...) STEP(LOAD_A(a) __VA_ARGS__)

#define DIGIT ldw r3, FRAME_DIGIT;
#define MUL bl KERNEL(mul);
#define SQR bl KERNEL(sqr);
#define ADD bl KERNEL(add);
#define SUB bl KERNEL(sub);
#define COPY bl KERNEL(copy);
#define SELECT bl KERNEL(select);
#define NEGATE_IF bl KERNEL(negate_if);
#define THREE_HALVES bl KERNEL(three_halves);
#define SUB_TWICE bl KERNEL(sub_twice);
#define GATHER bl KERNEL(gather);
#define SCATTER bl KERNEL(scatter);
#define ADD_TWICE bl KERNEL(add_twice);
#define ADD_A24 bl KERNEL(add_a24);
#define TIMES_6 bl KERNEL(times_6);

/* FUSED is one of the two macros after these. XS1 and small builds have no room for the kernels. */
#define MUL_SUB(r, a, b, c, ...) LOAD_RAB(r, a, b) FUSED(mul, r, c, __VA_ARGS__)
#define SQR_SUB(r, a, c, ...) LOAD_RA(r, a) FUSED(sqr, r, c, __VA_ARGS__)
#define IN_TWO_STEPS(product, r, c, ...) __VA_ARGS__ bl KERNEL(product); AB(r, c, SUB)
#if ECC_IS_SMALL || !ECC_DUAL_ISSUE
#define IN_ONE_KERNEL IN_TWO_STEPS
#else
#define IN_ONE_KERNEL(product, r, c, ...) \
    ldw r3, FRAME_POINTER(c); __VA_ARGS__ bl KERNEL(product##_sub);
#endif

/* A field's kernels that C can call through a table: a function that returns the table's address,
 * and the table, whose entries follow OPEN_TABLE. They are linked together or not at all. */
#define OPEN_TABLE(function, label) \
    ECC_END(function); .section .cp.rodata, "ac", @progbits; \
    .cc_top function.data, label; .align 4; label:
#define CLOSE_TABLE(function) .long 0; .cc_bottom function.data;

/* lib_ecc_par gives the rest other meanings. */
#define ROLE _
#define ONLY_SPLITTABLE 0
#define KERNEL_STACK_WORDS ECC_KERNEL_STACK_WORDS
#define STEP(...) __VA_ARGS__
#define PRODUCT(operation, shape, ...) LOAD_##shape(__VA_ARGS__) operation
#define END bu ecc_run_end;

// clang-format on

#endif
