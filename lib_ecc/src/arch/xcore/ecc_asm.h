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
