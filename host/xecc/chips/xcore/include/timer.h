/* Stand-in for XMOS's header. Each pauses the core, on a timer that it takes for the while. */
#ifndef XS1_TIMER_H
#define XS1_TIMER_H

void delay_ticks(unsigned ticks);
void delay_ticks_longlong(unsigned long long ticks);
void delay_microseconds(unsigned delay);
void delay_milliseconds(unsigned delay);
void delay_seconds(unsigned delay);

#endif
