/* Stand-in for lib_xassert, with each of its documented settings. A failed assertion traps.
 *
 * It also serves native builds. Where the real library is on XMOS_MODULE_PATH, that is used. */
#ifndef XS1_XASSERT_H
#define XS1_XASSERT_H

#include "xs1_assertion.h"

#ifdef __xassert_conf_h_exists__
#include <xassert_conf.h>
#endif
#ifdef __debug_conf_h_exists__
#include <debug_conf.h>
#endif

#ifndef XASSERT_UNIT
#define XASSERT_UNIT APPLICATION
#endif
#ifndef XASSERT_ENABLE_ASSERTIONS
#define XASSERT_ENABLE_ASSERTIONS 1
#endif

/* A setting for this unit overrides the one for all, and disabling overrides enabling. */
#define __XASSERT_PASTED(setting, unit) setting##unit
#define __XASSERT_OF(setting, unit) __XASSERT_PASTED(setting, unit)
#define __XASSERT_HAS(what)                                                                        \
    (!__XASSERT_OF(XASSERT_DISABLE_##what##_, XASSERT_UNIT) &&                                     \
     (__XASSERT_OF(XASSERT_ENABLE_##what##_, XASSERT_UNIT) || XASSERT_ENABLE_##what))

#if __XASSERT_HAS(DEBUG) && XASSERT_ENABLE_LINE_NUMBERS
#include "print.h"
#define __XASSERT_SAY(text)                                                                        \
    (printstr(text), printstr(" (" __FILE__ ":"), printint(__LINE__), (void)printstrln(")"))
#elif __XASSERT_HAS(DEBUG)
#include "print.h"
#define __XASSERT_SAY(text) ((void)printstrln(text))
#else
#define __XASSERT_SAY(text) ((void)0)
#endif

#define fail(message) (__XASSERT_SAY(message), __TRAP_FOR(#message))
#define unreachable(message) (__XASSERT_SAY(message), __TRAP_FOR(#message))
#define msg(message) 1
#define _msg(message) 1
#ifndef UNUSED
#define UNUSED(variable) ((void)(variable))
#endif

#if __XASSERT_HAS(ASSERTIONS)
#define xassert(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            __XASSERT_SAY(#condition);                                                             \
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
