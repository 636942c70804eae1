/* A failed assertion traps, and the simulator gives the condition and the line. */
#ifndef XS1_ASSERT_H
#define XS1_ASSERT_H

#include "xs1_assertion.h"

#if __STDC_VERSION__ >= 201112L
#define static_assert _Static_assert
#endif

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __TRAP_FOR(#condition))
#endif

#endif
