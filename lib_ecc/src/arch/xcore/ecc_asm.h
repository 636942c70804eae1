/* Macros for assembly that serves XS1, XS2 and XS3. */
#ifndef ECC_ASM_H
#define ECC_ASM_H

#include "ecc_target.h"

// clang-format off
#if defined(__XS1B__)
#define ECC_ISSUE_MODE
#define ECC_ENTER(words) entsp words
#define ECC_ENTER_LEAF
#else
/* The long entsp selects single issue, whatever mode the caller was in. */
#define ECC_ISSUE_MODE .issue_mode single;
#define ECC_ENTER(words) ENTSP_lu6 words
#define ECC_ENTER_LEAF ENTSP_lu6 0
#endif

/* r4 to r10, in words 1 to 7 of the frame. */
#define ECC_FOR_SAVED_REGISTERS(op) \
    op r4, sp[1]; op r5, sp[2]; op r6, sp[3]; op r7, sp[4]; op r8, sp[5]; op r9, sp[6]; op r10, sp[7]

#define ECC_EXPORT(symbol, value) .globl symbol; .set symbol, value

/* The symbols tell xcc's linker what the function needs, with all that it calls. */
#define ECC_FUNCTION_WITH_CHANNEL_ENDS(name, stack_words, channel_ends) \
    .text; ECC_ISSUE_MODE .globl name; .type name, @function; \
    ECC_EXPORT(name.nstackwords, stack_words); ECC_EXPORT(name.maxcores, 1); \
    ECC_EXPORT(name.maxtimers, 0); ECC_EXPORT(name.maxchanends, channel_ends); \
    .cc_top name.function, name; .align 4; name:

#define ECC_FUNCTION(name, stack_words) ECC_FUNCTION_WITH_CHANNEL_ENDS(name, stack_words, 0)
#define ECC_END(name) .size name, . - name; .cc_bottom name.function
// clang-format on

#endif
