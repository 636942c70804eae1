/* Macros for assembly that serves XS1, XS2 and XS3. It is in single issue, unless its file includes
 * ecc_asm_dual.h in place of this. */
#ifndef ECC_ASM_H
#define ECC_ASM_H

#include "ecc_target.h"

// clang-format off

/* A function that C calls starts with a long entsp or dualentsp, which sets its issue mode. */
#if !ECC_DUAL_ISSUE
#define ECC_ISSUE_MODE
#define ECC_ENTER(words) entsp words
#define ECC_ENTER_LEAF
#elif !defined(ECC_ASM_DUAL_H)
#define ECC_ISSUE_MODE .issue_mode single;
#define ECC_ENTER(words) ENTSP_lu6 words
#define ECC_ENTER_LEAF ENTSP_lu6 0
#else
#define ECC_ISSUE_MODE .issue_mode dual;
#define ECC_ENTER(words) dualentsp words
#define ECC_ENTER_LEAF dualentsp 0
#endif

/* With ldw or stw as `op`, it moves two registers from or to the frame's words 2 * pair and up. */
#if ECC_DUAL_ISSUE
#define ECC_PAIR_ldw ldd
#define ECC_PAIR_stw std
#define ECC_PAIR(op, low, high, pair) ECC_PAIR_##op high, low, sp[pair]
#else
#define ECC_PAIR(op, low, high, pair) op low, sp[2 * pair]; op high, sp[2 * pair + 1]
#endif

/* r4 to r10, in words 1 to 7 of the frame. */
#define ECC_FOR_SAVED_REGISTERS(op) \
    op r4, sp[1]; ECC_PAIR(op, r5, r6, 1); ECC_PAIR(op, r7, r8, 2); ECC_PAIR(op, r9, r10, 3)

#define ECC_EXPORT(symbol, value) .globl symbol; .set symbol, value

/* The symbols tell xcc's linker what the function needs, with all that it calls. */
#define ECC_FUNCTION_USING(name, stack_words, timers, channel_ends, alignment) \
    .text; ECC_ISSUE_MODE .globl name; .type name, @function; \
    ECC_EXPORT(name.nstackwords, stack_words); ECC_EXPORT(name.maxcores, 1); \
    ECC_EXPORT(name.maxtimers, timers); ECC_EXPORT(name.maxchanends, channel_ends); \
    .cc_top name.function, name; .align alignment; name:

#define ECC_FUNCTION_WITH(name, stack_words, channel_ends, alignment) \
    ECC_FUNCTION_USING(name, stack_words, 0, channel_ends, alignment)
#define ECC_FUNCTION(name, stack_words) ECC_FUNCTION_WITH(name, stack_words, 0, 4)
#define ECC_END(name) .size name, . - name; .cc_bottom name.function
// clang-format on

#endif
