/* A failed assertion traps, and the simulator names the function. */
#ifndef XS1_ASSERT_H
#define XS1_ASSERT_H

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())
#endif

#endif
