/* Turns a team's generated steps into xCORE scripts. It adds to the macros of ecc_script.h, and
 * ecc_par_list_macros.h explains what each one stands for. */
#ifndef ECC_PAR_SCRIPT_H
#define ECC_PAR_SCRIPT_H

#include "ecc_par_frame.h"
#include "ecc_par_step_conditions.h"
#include "ecc_script.h"

// clang-format off

/* The words of an ecc_par_member. codegen/xcore/kernels/shares.py knows the products and
 * the links too. */
#define MEMBER_PRODUCTS 0
#define MEMBER_MUL 1
#define MEMBER_SQR 2
#define MEMBER_REGISTERS 3
#define MEMBER_LINKS 4
#define MEMBER_RELAY (MEMBER_LINKS + ECC_PAR_CONF_MAX_CORES)

#define FRAME_MEMBER sp[4]
#define FRAME_LINK(peer) sp[12 + peer]

/* A step waits after it has loaded its arguments, so that it starts as soon as the signal comes. */
#define WAIT(peer) ldw r11, FRAME_LINK(peer); chkct res[r11], 1;
#define SIGNAL(peer) ldw r11, FRAME_LINK(peer); outct res[r11], 1;
#define MEET
#define HAND_OVER(registers) \
    TWO(ldw r0, FRAME_MEMBER; ldc r2, MEMBER_RELAY); ldw r0, r0[r2]; ldw r1, FRAME_POINTER(0); \
    bl ecc_par_hand_over;

#define LOAD_BUFFER(register, buffer) \
    ldw register, FRAME_MEMBER; ldc r3, buffer * 4 * ELEMENT_BYTES; \
    ldw register, register[MEMBER_PRODUCTS]; add register, register, r3;
#define BUFFER_AB(buffer, a, b, ...) \
    LOAD_BUFFER(r0, buffer) ldw r1, FRAME_POINTER(a); ldw r2, FRAME_POINTER(b); __VA_ARGS__
#define BUFFER_A(buffer, a, ...) LOAD_BUFFER(r0, buffer) ldw r1, FRAME_POINTER(a); __VA_ARGS__
#define FROM_BUFFER(r, buffer, ...) LOAD_BUFFER(r1, buffer) ldw r0, FRAME_POINTER(r); __VA_ARGS__
#define MUL_SHARE(index, count) bl KERNEL(mul_##index##_of_##count);
#define SQR_SHARE(index, count) bl KERNEL(sqr_##index##_of_##count);
#define MERGE(count) bl KERNEL(merge_of_##count);

#define CORE_LABEL(core) .JOIN(L, NAME, core, _, CURVE)
#define SCRIPT(core) CORE_LABEL(core):
#define REPEAT(core) CORE_LABEL(core##_run):
#define AGAIN(core) WHILE_RUNS_ARE_LEFT(CORE_LABEL(core##_run))
#define ONCE

/* Opens a function that returns the address of a table. What follows it is linked with it. */
#define TABLE_FINDER(function, label) \
    ECC_FUNCTION(function, KERNEL_STACK_WORDS) \
    ECC_ENTER_LEAF; ldaw r11, cp[label]; mov r0, r11; retsp 0;

#define SCRIPTS TABLE_FINDER(FINDER(NAME), LABEL(NAME))
#define TABLE OPEN_TABLE(FINDER(NAME), LABEL(NAME))
#define AT(core) .long CORE_LABEL(core);
#define IDLE .long 0;
#define END_TABLE CLOSE_TABLE(FINDER(NAME))

#define KERNEL_LABEL(name) .JOIN(L, FIELD, _, name, _table)
#define KERNEL_TABLE(name) \
    TABLE_FINDER(KERNEL(name), KERNEL_LABEL(name)) OPEN_TABLE(KERNEL(name), KERNEL_LABEL(name))
#define END_KERNEL_TABLE(name) CLOSE_TABLE(KERNEL(name))

/* Such a table has rows for each count of cores that this build HAS. */
#define HAS(cores) (ECC_PAR_CONF_MAX_CORES >= cores)

/* One core's row of such a table. The letters name its kernels: for a product, for a square, and
 * for the merge that reduces. A binary field has none for a square. */
#define MS(mul, sqr) .long KERNEL(mul), KERNEL(sqr);
#define M(mul) .long KERNEL(mul), 0;
#define MSR(mul, sqr, merge) MS(mul, sqr) .long KERNEL(merge);
#define MR(mul, merge) M(mul) .long KERNEL(merge);

#undef KERNEL_STACK_WORDS
#undef END
#define KERNEL_STACK_WORDS ECC_PAR_KERNEL_STACK_WORDS
#define END bu ecc_par_run_end;

// clang-format on

#endif
