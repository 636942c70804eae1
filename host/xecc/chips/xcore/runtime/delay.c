#include <timer.h>
#include <xcore/hwtimer.h>

/* A timer compares modulo 2^32, so one wait must be well under 2^31 ticks. */
enum { LONGEST_WAIT = 1 << 30 };

void delay_ticks_longlong(unsigned long long ticks) {
    const hwtimer_t timer = hwtimer_alloc();
    uint32_t due = hwtimer_get_time(timer);
    do {
        const uint32_t wait = ticks < LONGEST_WAIT ? (uint32_t)ticks : LONGEST_WAIT;
        due += wait;
        ticks -= wait;
        (void)hwtimer_wait_until(timer, due);
    } while (ticks);
    hwtimer_free(timer);
}

void delay_ticks(unsigned ticks) {
    delay_ticks_longlong(ticks);
}

void delay_microseconds(unsigned delay) {
    delay_ticks_longlong((unsigned long long)delay * XS1_TIMER_MHZ);
}

void delay_milliseconds(unsigned delay) {
    delay_ticks_longlong((unsigned long long)delay * XS1_TIMER_KHZ);
}

void delay_seconds(unsigned delay) {
    delay_ticks_longlong((unsigned long long)delay * XS1_TIMER_HZ);
}
