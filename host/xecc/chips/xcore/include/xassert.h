/* Stand-in for lib_xassert: a failed assertion traps. Also serves native builds. */
#ifndef XS1_XASSERT_H
#define XS1_XASSERT_H

#include "xs1_assertion.h"

#ifndef XASSERT_ENABLE_ASSERTIONS
#define XASSERT_ENABLE_ASSERTIONS 1
#endif

#define fail(message) __TRAP_FOR(#message)
#define unreachable(message) __TRAP_FOR(#message)
#define msg(message) 1

#if XASSERT_ENABLE_ASSERTIONS
#define xassert(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            __TRAP_FOR(#condition);                                                                \
        }                                                                                          \
    } while (0)
#else
#define xassert(condition) ((void)0)
#endif

#if !defined(assert) && !XASSERT_DISABLE_ASSERT_DEF
#define assert(condition) xassert(condition)
#endif

#endif
