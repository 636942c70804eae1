/* Stand-in for XMOS's header. XC knows `tile[n]` without a declaration. */
#ifndef XS1_PLATFORM_H
#define XS1_PLATFORM_H

#include <xs1.h>

#define PLATFORM_REFERENCE_HZ XS1_TIMER_HZ
#define PLATFORM_REFERENCE_KHZ XS1_TIMER_KHZ
#define PLATFORM_REFERENCE_MHZ XS1_TIMER_MHZ

#endif
