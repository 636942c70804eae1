/* The part of XC's select that is the same on xCORE and on pthreads.
 *
 * A select offers each case whose guard holds, and then takes one. What a case's head worked out is
 * kept for its input, so that nothing in it is evaluated twice. */
#ifndef XC_SELECT_H
#define XC_SELECT_H
#pragma GCC system_header

struct __xc_case {
    __xc_chanend end;
    unsigned number;    /* its place in the select, from 1; the default has 0 */
    long long variable; /* that of its replicator, if it has one */
};

/* All of a task's timers are one, which is set for the case that is due first. */
struct __xc_select {
    struct __xc_case *on_channels;
    unsigned room, is_ordered;
    unsigned count;
    unsigned event; /* one that an ordered select has already found to be ready, or 0 */
    struct __xc_case on_timer;
    unsigned time;
};

static inline void __xc_offer_channel(struct __xc_select *s, __xc_chanend end, unsigned number,
                                      long long variable) {
    struct __xc_case *offer = s->on_channels + __xc_index(s->count, s->room);
    offer->end = end;
    offer->number = number;
    offer->variable = variable;
    __select_enable(end, __XC_TIMER_EVENT + ++s->count);
    if (s->is_ordered) {
        s->event = __xc_await(0, 0, 1);
    }
}

/* The timer wraps, so a time is early or late only by its distance from now. */
static inline void __xc_offer_time(struct __xc_select *s, unsigned time, unsigned number,
                                   long long variable) {
    const unsigned now = s->on_timer.number || s->is_ordered ? __xc_time() : 0;
    const int is_due = s->is_ordered && (int)(now - time) > 0;
    if (is_due || !s->on_timer.number || (int)(time - now) < (int)(s->time - now)) {
        s->on_timer.number = number;
        s->on_timer.variable = variable;
        s->time = time;
        s->event = is_due ? __XC_TIMER_EVENT : 0;
    }
}

static inline struct __xc_case __xc_take(const struct __xc_select *s, int has_default) {
    const struct __xc_case none = {0, 0, 0};
    const unsigned event =
        s->event ? s->event : __xc_await(s->on_timer.number != 0, s->time, has_default);
    return event > __XC_TIMER_EVENT    ? s->on_channels[event - __XC_TIMER_EVENT - 1]
           : event == __XC_TIMER_EVENT ? s->on_timer
                                       : none;
}

void __xc_fell_through(void)
    __attribute__((error("each case of a select must end in break or return")));

#endif
