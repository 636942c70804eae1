/* Stand-in for XMOS's header: the constants that firmware uses, and the processor's state. */
#ifndef XS1_XS1_H
#define XS1_XS1_H

#include "timer.h"

#define XS1_TIMER_HZ 100000000
#define XS1_TIMER_KHZ 100000
#define XS1_TIMER_MHZ 100

#define XS1_CT_END 1
#define XS1_CT_PAUSE 2

#define XS1_SETC_COND_NONE 1
#define XS1_SETC_COND_AFTER 9

#define XS1_RES_TYPE_TIMER 1
#define XS1_RES_TYPE_CHANEND 2
#define XS1_RES_TYPE_SYNC 3
#define XS1_RES_TYPE_THREAD 4
#define XS1_RES_TYPE_LOCK 5

#ifdef __xcore__
#define getps(number) __builtin_getps(number)
#define setps(number, value) __builtin_setps(number, value)
#endif

#endif
