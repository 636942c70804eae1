/* Comes before each of musl's sources. It stands in for three of musl's private headers, which
 * need Linux or a processor's own folder, by defining their guards and the little that is used. */
#ifndef MUSL_PORT_H
#define MUSL_PORT_H

#include <features.h>

/* There are no system calls. */
#define _INTERNAL_SYSCALL_H

/* qsort() counts trailing zeros, and uses nothing atomic. */
#define _ATOMIC_H
#define a_ctz_l(x) ((x) ? __builtin_ctzl(x) : 0)

/* The only locale is "C", in which every category is a null pointer. */
#define _LOCALE_IMPL_H
struct __locale_struct {
    const struct {
        const char *name;
    } *cat[6];
};
extern struct __locale_struct __c_locale;
#define C_LOCALE (&__c_locale)
#define CURRENT_LOCALE C_LOCALE
#define LCTRANS(message, category, locale) (message)
#define __NEED_locale_t
#include <bits/alltypes.h>

#define a_crash() __builtin_trap()

#endif
