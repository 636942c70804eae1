/* What lowered XC needs on pthreads. include/xc_runtime.h is its twin for XS1. */
#ifndef XC_RUNTIME_H
#define XC_RUNTIME_H
#pragma GCC system_header

typedef __UINTPTR_TYPE__ __xc_word;
typedef struct __xc_end *__xc_chanend;
typedef unsigned __xc_timer;

struct __xc_task {
    void (*run)(const __xc_word *arguments);
    const char *unused;
};

void __xc_par(const struct __xc_task *tasks, unsigned count, const __xc_word *arguments);
void __xc_open(__xc_chanend *near, __xc_chanend *far, int streaming);
void __xc_close(const __xc_chanend *near, const __xc_chanend *far, int streaming);

unsigned __xc_time(void);
unsigned __xc_time_after(unsigned time);
unsigned __xc_stream_in(__xc_chanend c);
void __xc_stream_out(__xc_chanend c, unsigned value);
unsigned __xc_chan_in(__xc_chanend c);
void __xc_chan_out(__xc_chanend c, unsigned value);

#endif
