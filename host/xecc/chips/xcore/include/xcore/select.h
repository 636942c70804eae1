/* Stand-in for lib_xcore's header: waits for the first of several channel ends and timers.
 *
 * SELECT_RES(CASE_THEN(resource, label), ...) { label: ...; continue; } goes to the label of one
 * that is ready. In the block, `continue` waits again and `break` leaves. */
#ifndef XCORE_SELECT_H
#define XCORE_SELECT_H

#include <xs1_select.h>

#include "each.h"
#include "resource.h"

/* A case is (its resource or 0, whether it is the default, its guard, its label). */
#define CASE_GUARD_THEN(resource, guard, label) (resource, 0, guard, label)
#define CASE_NGUARD_THEN(resource, guard, label) (resource, 0, !(guard), label)
#define CASE_THEN(resource, label) (resource, 0, 1, label)
#define DEFAULT_GUARD_THEN(guard, label) (0, 1, guard, label)
#define DEFAULT_NGUARD_THEN(guard, label) (0, 1, !(guard), label)
#define DEFAULT_THEN(label) (0, 1, 1, label)

#define __SELECT_ENABLE_CASE(n, resource, is_default, guard, label)                                \
    if (!__taken && (guard)) {                                                                     \
        if (is_default) {                                                                          \
            __default = n;                                                                         \
        } else {                                                                                   \
            __select_enable(resource, n);                                                          \
            __taken = __is_ordered ? __select_poll() : 0;                                          \
        }                                                                                          \
    }
#define __SELECT_GO_CASE(n, resource, is_default, guard, label)                                    \
    case n: goto label;
#define __SELECT_ENABLE(n, item) __XCORE_CALL(__SELECT_ENABLE_CASE, n, __XCORE_OPEN item)
#define __SELECT_GO(n, item) __XCORE_CALL(__SELECT_GO_CASE, n, __XCORE_OPEN item)

/* The user's block is the `else`, which only the gotos reach. The label of each select has a name
 * of its own, so its block finds it through a constant, which the compiler folds away. */
#define __SELECT(is_ordered, ...)                                                                  \
    __SELECT_AT(__XCORE_JOIN(__select_, __COUNTER__), is_ordered, __VA_ARGS__)
#define __SELECT_AT(again, is_ordered, ...)                                                        \
    for (void *const __select_again __attribute__((unused)) = __extension__ && again;;)            \
    again:                                                                                         \
        if (1) {                                                                                   \
            const int __is_ordered = is_ordered;                                                   \
            unsigned __taken = 0, __default = 0;                                                   \
            __select_clear();                                                                      \
            __XCORE_EACH(__SELECT_ENABLE, __VA_ARGS__)                                             \
            __taken = __taken ? __taken : __default ? __select_poll() : __select_wait();           \
            switch (__taken ? __taken : __default) {                                               \
                __XCORE_EACH(__SELECT_GO, __VA_ARGS__)                                             \
            default: __builtin_unreachable();                                                      \
            }                                                                                      \
        } else

#define SELECT_RES(...) __SELECT(0, __VA_ARGS__)
#define SELECT_RES_ORDERED(...) __SELECT(1, __VA_ARGS__)

/* Unlike `continue`, these go back to the select even from a loop within its block. */
#define SELECT_CONTINUE_RESET __extension__({ goto *__select_again; })
#define SELECT_CONTINUE_NO_RESET SELECT_CONTINUE_RESET

#endif
