/* The macros in which the generator writes a formula's steps for xCORE (codegen/xcore/scripts.py).
 *
 * A script is straight-line code. A step loads up to three pointers and calls a kernel, in 5 to 7
 * slots. Kernels overwrite r0 to r11, and dp and cp are not ours, so all that a script knows is in
 * the frame of ecc_run(). Whoever includes a script defines FIELD, ELEMENT_BYTES, CURVE and FAMILY.
 */
#ifndef ECC_SCRIPT_H
#define ECC_SCRIPT_H

#include "ecc_asm_dual.h"
#include "ecc_frame.h"

// clang-format off

/* The frame. Words 4 and 12 to 16 are lib_ecc_par's. */
#define FRAME_DIGIT sp[1]
#define FRAME_DIGITS sp[2] /* the address of the next */
#define FRAME_RUNS sp[3]   /* those left, this one included */
#define FRAME_SAVED(op) \
    op r4, sp[5]; ECC_PAIR(op, r5, r6, 3); ECC_PAIR(op, r7, r8, 4); ECC_PAIR(op, r9, r10, 5)
#define FRAME_POINTER(register) sp[17 + register]
#define FRAME_WORDS(pointers) (18 + pointers)

/* In the frame of an entry point (codegen/xcore/entries.py). */
#define ENTRY_SAVED(op) \
    ECC_PAIR(op, r4, r5, 4); ECC_PAIR(op, r6, r7, 5); ECC_PAIR(op, r8, r9, 6); op r10, sp[14]

#define JOINED(a, b, c, d, e) a##b##c##d##e
#define JOIN(a, b, c, d, e) JOINED(a, b, c, d, e)
#define KERNEL(name) JOIN(ecc, _, FIELD, _, name)
#define FIELD_LABEL(name) .JOIN(L, FIELD, _, name, _here)
#define LABEL(name) .JOIN(L, ROLE, name, _, CURVE)

/* C holds a script only by its address, and gets that from this function. It shares a block with
 * the script, so they are linked together, and the stack that it declares covers the kernels. */
#define FINDER(name) JOIN(ecc_script, ROLE, name, _, CURVE)
#define PROGRAM(name) \
    ECC_FUNCTION(FINDER(name), KERNEL_STACK_WORDS) \
    ECC_ENTER_LEAF; ldap r11, LABEL(name); mov r0, r11; retsp 0;
#define END_PROGRAM(name) ECC_END(FINDER(name));

/* A script starts with the registers' address in r1. It names the first 4 * fours of them. */
#define SCRIPT(name) LABEL(name):
#define BEGIN(fours) ldc r2, ELEMENT_BYTES; ldc r3, fours; bl ecc_run_begin;
#define REPEAT(name) LABEL(name##_run):
#define NEXT_DIGIT \
    ldw r1, FRAME_DIGITS; ldc r0, 0; ld8u r0, r1[r0]; add r1, r1, 1; stw r0, FRAME_DIGIT; \
    stw r1, FRAME_DIGITS;
#define AGAIN(name) ldw r0, FRAME_RUNS; sub r0, r0, 1; stw r0, FRAME_RUNS; bt r0, LABEL(name##_run);

/* A kernel's arguments. In the last two, the result takes the place of a. */
#define RAB(r, a, b) ldw r0, FRAME_POINTER(r); ldw r1, FRAME_POINTER(a); ldw r2, FRAME_POINTER(b);
#define RA(r, a) ldw r0, FRAME_POINTER(r); ldw r1, FRAME_POINTER(a);
#define AB(a, b) ldw r1, FRAME_POINTER(a); mov r0, r1; ldw r2, FRAME_POINTER(b);
#define A(a) ldw r1, FRAME_POINTER(a); mov r0, r1;
#define DIGIT ldw r3, FRAME_DIGIT;

/* lib_ecc_par gives the rest other meanings. */
#define ROLE _
#define SHARES_PRODUCTS 0
#define KERNEL_STACK_WORDS ECC_KERNEL_STACK_WORDS
#define STEP(kernel, arguments) arguments bl KERNEL(kernel);
#define PRODUCT STEP
#define END bu ecc_run_end;

// clang-format on

#endif
