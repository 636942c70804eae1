/* The part of XC's select that is the same on xCORE and on pthreads. */
#ifndef XC_ALARM_H
#define XC_ALARM_H
#pragma GCC system_header

/* In a select, all of a task's timers are one, which is set for the case that is due first. */
struct __xc_alarm {
    unsigned number, time;
};

static inline void __xc_select_time(struct __xc_alarm *alarm, unsigned time, unsigned number) {
    if (!alarm->number || (int)(time - alarm->time) < 0) {
        alarm->number = number;
        alarm->time = time;
    }
}

void __xc_fell_through(void)
    __attribute__((error("each case of a select must end in break or return")));

#endif
