/* The two clocks. musl has the calendar. */
#include <time.h>

#include "host.h"

clock_t clock(void) {
    unsigned ticks;
#ifdef __XS1B__
    unsigned timer;
    __asm__ volatile("getr %1, 1\necallf %1\nin %0, res[%1]\nfreer res[%1]"
                     : "=&r"(ticks), "=&r"(timer));
#else
    __asm__ volatile("gettime %0" : "=r"(ticks));
#endif
    return ticks;
}

time_t time(time_t *result) {
    const time_t now = _DoSyscall(CALL_TIME, 0, 0, 0);
    if (result) {
        *result = now;
    }
    return now;
}
