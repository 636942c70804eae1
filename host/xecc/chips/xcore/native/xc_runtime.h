/* What lowered XC needs on pthreads. include/xc_runtime.h is its twin for xCORE. */
#ifndef XC_RUNTIME_H
#define XC_RUNTIME_H
#pragma GCC system_header

typedef struct __xc_end *__xc_chanend;
typedef unsigned __xc_timer __attribute__((unused));

struct __xc_task {
    void (*run)(const void *arguments);
    const char *unused;
};

void __xc_par(const struct __xc_task *tasks, unsigned count, const void *arguments);
void __xc_open(__xc_chanend *near, __xc_chanend *far, int streaming);
void __xc_close(const __xc_chanend *near, const __xc_chanend *far, int streaming);

/* An index of an array with `length` elements. As in XC, one that is out of bounds is fatal. */
static inline unsigned __xc_index(unsigned long long index, unsigned long length) {
    if (index >= length) {
        __builtin_trap();
    }
    return (unsigned)index;
}

unsigned __xc_time(void);
unsigned __xc_time_after(unsigned time);
unsigned __xc_stream_in(__xc_chanend c);
void __xc_stream_out(__xc_chanend c, unsigned value);
unsigned __xc_chan_in(__xc_chanend c);
void __xc_chan_out(__xc_chanend c, unsigned value);

void __select_clear(void);
void __select_enable(__xc_chanend c, unsigned number);
enum { __XC_TIMER_EVENT = 1 };
unsigned __xc_await(int has_time, unsigned time, int has_default);

#include "../include/xc_select.h"

#endif
