/* What a team's scripts have beyond the macros of ecc_script.h. */
#ifndef ECC_PAR_SCRIPT_H
#define ECC_PAR_SCRIPT_H

#include "ecc_par_frame.h"
#include "ecc_par_target.h"
#include "ecc_script.h"

// clang-format off

/* The words of an ecc_par_member. codegen/xcore/kernels/shares.py knows the first and the last too. */
#define MEMBER_PRODUCTS 0
#define MEMBER_mul 1
#define MEMBER_sqr 2
#define MEMBER_REGISTERS 3
#define MEMBER_LINKS 4

#define FRAME_MEMBER sp[4]
#define FRAME_LINK(peer) sp[12 + peer]

#define WAIT(peer) ldw r11, FRAME_LINK(peer); chkct res[r11], 1;
#define SIGNAL(peer) ldw r11, FRAME_LINK(peer); outct res[r11], 1;

/* The arguments of a share of columns, and of the merge. */
#define BUFFER_IN(register, buffer) \
    ldw register, FRAME_MEMBER; ldc r3, buffer * 4 * ELEMENT_BYTES; \
    ldw register, register[MEMBER_PRODUCTS]; add register, register, r3;
#define TO_BUFFER(buffer) BUFFER_IN(r0, buffer)
#define ONLY_AB(a, b) ldw r1, FRAME_POINTER(a); ldw r2, FRAME_POINTER(b);
#define ONLY_A(a) ldw r1, FRAME_POINTER(a);
#define FROM_BUFFER(r, buffer) BUFFER_IN(r1, buffer) ldw r0, FRAME_POINTER(r);

/* A function that returns a table of addresses, and that table. */
#define TABLE_FUNCTION(function, table) \
    ECC_FUNCTION(function, KERNEL_STACK_WORDS) \
    ECC_ENTER_LEAF; ldaw r11, cp[table]; mov r0, r11; retsp 0;
#define TABLE(function, table) \
    ECC_END(function); .section .cp.rodata, "ac", @progbits; \
    .cc_top function.data, table; .align 4; table:
#define END_TABLE(function) .long 0; .cc_bottom function.data;

#define SCHEDULES(name) TABLE_FUNCTION(FINDER(name), LABEL(name))
#define SEATS(name) TABLE(FINDER(name), LABEL(name))
#define SEAT(script) .long LABEL(script);
#define IDLE .long 0;
#define END_SCHEDULES(name) END_TABLE(FINDER(name))

#define KERNEL_LABEL(name) .JOIN(L, FIELD, _, name, _table)
#define KERNEL_TABLE(name) \
    TABLE_FUNCTION(KERNEL(name), KERNEL_LABEL(name)) TABLE(KERNEL(name), KERNEL_LABEL(name))
#define END_KERNEL_TABLE(name) END_TABLE(KERNEL(name))

#undef KERNEL_STACK_WORDS
#undef END
#define KERNEL_STACK_WORDS ECC_PAR_KERNEL_STACK_WORDS
#define END bu ecc_par_run_end;

// clang-format on

#endif
