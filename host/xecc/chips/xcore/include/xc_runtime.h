/* What lowered XC needs on xCORE. native/xc_runtime.h is its twin for pthreads. */
#ifndef XC_RUNTIME_H
#define XC_RUNTIME_H
#pragma GCC system_header

#include <xs1_select.h>

typedef unsigned __xc_chanend, __xc_timer __attribute__((unused));

/* With no lines of their own, so that a backtrace shows the user's. */
#define __XC_INLINE static inline __attribute__((nodebug))

struct __xc_task {
    void (*run)(const void *arguments);
    const char *stack_words; /* a link-time number, which C can hold only as an address */
};

void __xc_par(const struct __xc_task *tasks, unsigned count, const void *arguments);
void __xc_open(__xc_chanend *near, __xc_chanend *far, int streaming);
void __xc_close(const __xc_chanend *near, const __xc_chanend *far, int streaming);

/* For a main() with tasks on two tiles. Each connects its end of every channel between them, in the
 * same order, and says when it has done. The program ends when the tasks of both have. */
void __xc_connect(__xc_chanend *end);
void __xc_connected(void);
void __xc_tile_done(void) __attribute__((noreturn));

void __xc_out_of_bounds(void) __attribute__((noreturn));

/* An index of an array with `length` elements. As in XC, one that is out of bounds is fatal. */
__XC_INLINE unsigned __xc_index(unsigned long long index, unsigned long length) {
    if (index >= length) {
        __xc_out_of_bounds();
    }
    return (unsigned)index;
}

/* As with xcc, every timer variable of a task is that core's one hardware timer. */
extern unsigned __xc_timers[8];

__XC_INLINE unsigned __xc_own_timer(void) {
    unsigned core;
    __asm__("get r11, id\nmov %0, r11" : "=r"(core) : : "r11");
    return __xc_timers[core];
}

__XC_INLINE unsigned __xc_stream_in(__xc_chanend c) {
    unsigned value;
    __asm__ volatile("in %0, res[%1]" : "=r"(value) : "r"(c) : "memory");
    return value;
}

__XC_INLINE void __xc_stream_out(__xc_chanend c, unsigned value) {
    __asm__ volatile("out res[%0], %1" : : "r"(c), "r"(value) : "memory");
}

__XC_INLINE unsigned __xc_time(void) {
    const unsigned timer = __xc_own_timer();
    __asm__ volatile("setc res[%0], 1" : : "r"(timer));
    return __xc_stream_in(timer);
}

__XC_INLINE unsigned __xc_time_after(unsigned time) {
    const unsigned timer = __xc_own_timer();
    __asm__ volatile("setd res[%0], %1\nsetc res[%0], 9" : : "r"(timer), "r"(time));
    return __xc_stream_in(timer);
}

/* An ordinary channel shakes hands before and after the word. */
__XC_INLINE void __xc_chan_out(__xc_chanend c, unsigned value) {
    __asm__ volatile("outct res[%0], 1\nchkct res[%0], 1\nout res[%0], %1\n"
                     "outct res[%0], 1\nchkct res[%0], 1"
                     :
                     : "r"(c), "r"(value)
                     : "memory");
}

__XC_INLINE unsigned __xc_chan_in(__xc_chanend c) {
    unsigned value;
    __asm__ volatile("chkct res[%1], 1\noutct res[%1], 1\nin %0, res[%1]\n"
                     "chkct res[%1], 1\noutct res[%1], 1"
                     : "=&r"(value)
                     : "r"(c)
                     : "memory");
    return value;
}

enum { __XC_TIMER_EVENT = 1 };

/* Returns the number of an enabled event that is ready. If `has_time`, __XC_TIMER_EVENT is one,
 * once that time has passed. With none ready it pauses, or if `has_default` it returns 0. */
__XC_INLINE unsigned __xc_await(int has_time, unsigned time, int has_default) {
    if (has_time) {
        const unsigned timer = __xc_own_timer();
        __asm__ volatile("setd res[%0], %1\nsetc res[%0], 9" : : "r"(timer), "r"(time));
        __select_enable(timer, __XC_TIMER_EVENT);
    }
    return has_default ? __select_poll() : __select_wait();
}

#include <xc_select.h>

#endif
