/* musl's types are those of 32-bit ARM, but for three that are as xcc has them. Like musl's own,
 * this header has no guard: it defines more each time that more is asked for. */
#ifndef __DEFINED_time_t
#define __DEFINED_time_t
#define __DEFINED_clock_t
#define __DEFINED_wchar_t
typedef long time_t;
typedef unsigned long clock_t;
typedef __WCHAR_TYPE__ wchar_t;
#endif

#undef _REDIR_TIME64
#include <include/arm-linux-musl/bits/alltypes.h>

/* ARM's functions have other names, for a time_t of 64 bits. */
#undef _REDIR_TIME64
#define _REDIR_TIME64 0
