/* For assembly: a function that the linker may drop. All of the run time is in single issue. */
#ifndef XS1_ENTRY_H
#define XS1_ENTRY_H

// clang-format off
#define FUNCTION(name) .text; .align 4; .globl name; .cc_top name.function, name; name:
#define END(name) .cc_bottom name.function
// clang-format on

#endif
