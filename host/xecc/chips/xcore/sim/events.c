/* Events: a thread jumps to the vector of the first of its channel ends or timers to be ready. */
#include "tile.h"

#include <stddef.h>

enum { SR_EVENTS = 1 };

typedef struct {
    uint64_t cycle;
    const event *event;
    uint32_t id;
} candidate;

static void consider(candidate *first, uint64_t cycle, const event *e, uint32_t id) {
    if (cycle < first->cycle) {
        *first = (candidate){cycle, e, id};
    }
}

/* When a timer's condition holds. That may be in the past, so that the oldest event comes first. */
static uint64_t timer_due(const xs1_tile *tile, const timer *tm, uint64_t now) {
    const uint64_t ticks = now / tile->settings.cycles_per_tick;
    const int64_t due = (int64_t)ticks + (int32_t)(tm->deadline + 1 - (uint32_t)ticks);
    if (!tm->waits) {
        return now;
    }
    return due < 0 ? 0 : (uint64_t)due * tile->settings.cycles_per_tick;
}

static candidate first_event(xs1_tile *tile, const thread *t, uint64_t now) {
    candidate first = {NEVER, NULL, 0};
    for (uint32_t n = 0; n < CHANNEL_ENDS; n++) {
        const channel_end *end = tile->channel_ends + n;
        if (end->event.taker == t && end->count) {
            const token *next = end->tokens + end->first % MAX_TOKENS;
            consider(&first, t->awaits_event ? next->wakes_at : next->readable_at, &end->event,
                     tile->settings.tile_id << 16 | n << 8 | RES_CHANNEL_END);
        }
    }
    for (uint32_t n = 0; n < TIMERS; n++) {
        const timer *tm = tile->timers + n;
        if (tm->event.taker == t) {
            const uint32_t latency =
                t->awaits_event && tm->waits ? tile->settings.resource_wake : 0;
            consider(&first, timer_due(tile, tm, now) + latency, &tm->event, n << 8 | RES_TIMER);
        }
    }
    return first;
}

int look_for_event(xs1_tile *tile, thread *t, uint64_t cycle) {
    const candidate first = first_event(tile, t, cycle);
    if (first.event && first.cycle <= cycle) {
        /* XS1 keeps 16 bits of the datum, and takes the rest from the base of RAM. */
        const uint32_t datum = first.event->datum;
        t->event_datum = !first.event->has_datum ? first.id
                         : HAS_DUAL_ISSUE        ? datum
                                                 : RAM_BASE | (datum & 0xffff);
        t->regs.pc = first.event->vector;
        t->buffered = t->takes_events = t->awaits_event = 0;
    } else if (t->awaits_event && first.event) {
        t->ready_at = first.cycle;
    } else if (t->awaits_event) {
        set_state(tile, t, XS1_ON_EVENT);
    }
    return !t->awaits_event;
}

void announce_event(xs1_tile *tile, const event *e, uint64_t cycle) {
    thread *t = e->taker;
    if (t && t->awaits_event && t->regs.state == XS1_ON_EVENT) {
        wake_at(tile, t, cycle);
    } else if (t && t->awaits_event && cycle < t->ready_at) { /* it was waiting for a timer */
        t->ready_at = cycle > t->waiting_since ? cycle : t->waiting_since;
    }
}

outcome set_up_event(xs1_tile *tile, thread *t, const instruction *i, event *e) {
    const uint32_t value = t->regs.r[i->s[1]];
    if (!e) {
        return trap(tile, t, XS1_ILLEGAL_RESOURCE, t->regs.r[i->s[0]]);
    }
    if (i->op == OP_SETV) {
        e->vector = value & ~1U;
    } else if (i->op == OP_SETEV) {
        e->datum = value;
        e->has_datum = 1;
    } else {
        e->taker = (value != 0) == (i->op == OP_EET) ? t : NULL;
    }
    return DONE;
}

static void disable(event *e, const thread *t) {
    e->taker = e->taker == t ? NULL : e->taker;
}

outcome execute_event_control(xs1_tile *tile, thread *t, const instruction *i) {
    const uint32_t value = t->regs.r[i->s[0]];
    if (i->op == OP_CLRE) {
        for (unsigned n = 0; n < CHANNEL_ENDS; n++) {
            disable(&tile->channel_ends[n].event, t);
        }
        for (unsigned n = 0; n < TIMERS; n++) {
            disable(&tile->timers[n].event, t);
        }
        t->takes_events = 0;
    } else if (i->op == OP_SETSR && (value & ~(uint32_t)SR_EVENTS)) {
        return trap(tile, t, XS1_NOT_SIMULATED, 0); /* interrupts, and fast and priority modes */
    } else if (i->op == OP_SETSR || i->op == OP_CLRSR) {
        t->takes_events = value & SR_EVENTS ? i->op == OP_SETSR : t->takes_events;
    } else if ((value != 0) == (i->op == OP_WAITET)) {
        delay(tile, t, 0);
        t->takes_events = t->awaits_event = 1;
    }
    return DONE;
}
