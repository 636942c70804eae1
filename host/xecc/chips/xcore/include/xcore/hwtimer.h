/* Stand-in for lib_xcore's header: timers, which count at 100 MHz. */
#ifndef XCORE_HWTIMER_H
#define XCORE_HWTIMER_H

#include "resource.h"

typedef resource_t hwtimer_t;

__XCORE_INLINE hwtimer_t hwtimer_alloc(void) {
    __XCORE_ALLOCATE(XS1_RES_TYPE_TIMER);
}

__XCORE_INLINE void hwtimer_free(hwtimer_t t) {
    __xcore_free(t);
}

/* With a trigger time set, it first waits until that has passed. */
__XCORE_INLINE uint32_t hwtimer_get_time(hwtimer_t t) {
    __XCORE_GET(uint32_t, "in %0, res[%1]", t);
}

__XCORE_INLINE uint32_t hwtimer_get_trigger_time(hwtimer_t t) {
    __XCORE_GET(uint32_t, "getd %0, res[%1]", t);
}

__XCORE_INLINE void hwtimer_change_trigger_time(hwtimer_t t, uint32_t time) {
    __XCORE_PUT("setd res[%0], %1", t, time);
}

__XCORE_INLINE void hwtimer_set_trigger_time(hwtimer_t t, uint32_t time) {
    __asm__ volatile("setc res[%0], %1" : : "r"(t), "n"(XS1_SETC_COND_AFTER));
    hwtimer_change_trigger_time(t, time);
}

__XCORE_INLINE void hwtimer_clear_trigger_time(hwtimer_t t) {
    __asm__ volatile("setc res[%0], %1" : : "r"(t), "n"(XS1_SETC_COND_NONE));
}

__XCORE_INLINE uint32_t hwtimer_wait_until(hwtimer_t t, uint32_t time) {
    hwtimer_set_trigger_time(t, time);
    time = hwtimer_get_time(t);
    hwtimer_clear_trigger_time(t);
    return time;
}

__XCORE_INLINE void hwtimer_delay(hwtimer_t t, uint32_t ticks) {
    (void)hwtimer_wait_until(t, hwtimer_get_time(t) + ticks);
}

/* XS1 cannot read it without a timer, and there lib_xcore gives 0. */
__XCORE_INLINE uint32_t get_reference_time(void) {
    uint32_t ticks = 0;
#ifndef __XS1B__
#define LIBXCORE_HWTIMER_HAS_REFERENCE_TIME
    __asm__ volatile("gettime %0" : "=r"(ticks) : : "memory");
#endif
    return ticks;
}

/* The timer that XC's `timer` variables use on this core. A core of PAR_JOBS starts with none. */
__XCORE_INLINE unsigned *__xcore_xc_timer(void) {
    extern unsigned __xc_timers[8];
    unsigned core;
    __asm__("get r11, id\nmov %0, r11" : "=r"(core) : : "r11");
    return __xc_timers + core;
}

__XCORE_INLINE void hwtimer_free_xc_timer(void) {
    hwtimer_free(*__xcore_xc_timer());
    *__xcore_xc_timer() = 0;
}

__XCORE_INLINE void hwtimer_realloc_xc_timer(void) {
    *__xcore_xc_timer() = hwtimer_alloc();
}

#endif
