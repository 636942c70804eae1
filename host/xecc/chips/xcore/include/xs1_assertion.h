/* A trap that the simulator can explain. The text goes into the image's notes, and takes no RAM. */
#ifndef XS1_ASSERTION_H
#define XS1_ASSERTION_H

#ifdef __xcore__
#define __QUOTED(literal) #literal
#define __TRAP_FOR(literal)                                                                        \
    __extension__({                                                                                \
        __asm__ volatile(".assertion " __QUOTED(literal));                                         \
        __builtin_trap();                                                                          \
    })
#else
#define __TRAP_FOR(literal) __builtin_trap()
#endif

#endif
