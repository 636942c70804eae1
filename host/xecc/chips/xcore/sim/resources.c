/* Allocation of resources, timers and locks. */
#include "tile.h"

#include <stddef.h>

enum { CONDITION_NONE = 1, CONDITION_AFTER = 9, TURN_ON = 8, START_RUNNING = 15 };

static int *in_use_flag(xs1_tile *tile, uint32_t type, uint32_t index) {
    switch (type) {
    case RES_TIMER: return index < TIMERS ? &tile->timers[index].in_use : NULL;
    case RES_CHANNEL_END: return index < CHANNEL_ENDS ? &tile->channel_ends[index].in_use : NULL;
    case RES_SYNCHRONISER: return index < SYNCHRONISERS ? &tile->synchronisers[index].in_use : NULL;
    case RES_LOCK: return index < LOCKS ? &tile->locks[index].in_use : NULL;
    default: return NULL;
    }
}

void *find_resource(xs1_tile *tile, uint32_t id, uint32_t type) {
    const uint32_t own = type == RES_CHANNEL_END ? id ^ tile->settings.tile_id << 16 : id;
    int *flag = (id & 0xff) == type ? in_use_flag(tile, type, own >> 8) : NULL;
    return flag && *flag ? flag : NULL;
}

static uint32_t allocate(xs1_tile *tile, uint32_t type) {
    if (type == RES_THREAD) {
        return allocate_thread(tile, NULL);
    }
    for (uint32_t index = 0;; index++) {
        int *flag = in_use_flag(tile, type, index);
        if (!flag) {
            return 0;
        }
        if (!*flag) {
            *flag = 1;
            return (type == RES_CHANNEL_END ? tile->settings.tile_id << 16 : 0) | index << 8 | type;
        }
    }
}

static outcome execute_timer(xs1_tile *tile, thread *t, const instruction *i, timer *tm) {
    const uint32_t value = t->regs.r[i->s[1]];
    const uint64_t ticks = tile->cycle / tile->settings.cycles_per_tick;
    if (i->op == OP_SETD) {
        tm->deadline = value;
    } else if (i->op == OP_SETC && (value == CONDITION_NONE || value == CONDITION_AFTER)) {
        tm->waits = value == CONDITION_AFTER;
    } else if (i->op == OP_FREER) {
        *tm = (timer){0};
    } else if (i->op == OP_GETD) {
        t->regs.r[i->d[0]] = tm->deadline;
    } else if (i->op != OP_IN) {
        return trap(tile, t, XS1_ILLEGAL_RESOURCE, t->regs.r[i->s[0]]);
    } else if (tm->waits && (int32_t)((uint32_t)ticks - tm->deadline) <= 0) {
        const uint64_t due = ticks + (tm->deadline - (uint32_t)ticks) + 1;
        delay(tile, t, due * tile->settings.cycles_per_tick + tile->settings.resource_wake);
        return BLOCKED;
    } else {
        t->regs.r[i->d[0]] = (uint32_t)ticks;
    }
    return DONE;
}

static outcome execute_lock(xs1_tile *tile, thread *t, const instruction *i, lock *l) {
    const uint32_t id = t->regs.r[i->s[0]];
    if (i->op == OP_IN) {
        if (l->holder && l->holder != t) {
            return pause_on(tile, t, XS1_ON_LOCK, id);
        }
        l->holder = t;
        t->regs.r[i->d[0]] = id;
    } else if (i->op == OP_OUT) {
        l->holder = NULL; /* it passes to the thread that has waited longest */
        for (thread *w = tile->threads; w < tile->threads + THREADS; w++) {
            if (w->regs.state == XS1_ON_LOCK && w->awaited == id &&
                (!l->holder || w->waiting_since < l->holder->waiting_since)) {
                l->holder = w;
            }
        }
        if (l->holder) {
            wake(tile, l->holder, tile->settings.resource_wake);
        }
    } else if (i->op == OP_FREER && !l->holder) {
        l->in_use = 0;
    } else {
        return trap(tile, t, XS1_ILLEGAL_RESOURCE, id);
    }
    return DONE;
}

outcome execute_resource(xs1_tile *tile, thread *t, const instruction *i) {
    const uint32_t id = t->regs.r[i->s[0]], type = id & 0xff;
    if (i->op == OP_GETR) {
        t->regs.r[i->d[0]] = allocate(tile, id);
        t->regs.lacking = t->regs.r[i->d[0]] ? 0 : id;
        return DONE;
    }
    if (i->op >= OP_GETST) {
        return execute_thread_control(tile, t, i);
    }
    const uint32_t value = t->regs.r[i->s[1]];
    if (id == RES_CLOCK && i->op == OP_SETC && (value == TURN_ON || value == START_RUNNING)) {
        return DONE; /* xcc's start-up starts the reference clock, which here always runs */
    }
    if (type == RES_CLOCK || (type == RES_PORT && id)) { /* 0 is what a failed getr gives */
        return trap(tile, t, XS1_RESOURCE_NOT_SIMULATED, id);
    }
    void *resource = find_resource(tile, id, type);
    if (i->op <= OP_EEF) {
        channel_end *end = type == RES_CHANNEL_END ? resource : NULL;
        timer *tm = type == RES_TIMER ? resource : NULL;
        return set_up_event(tile, t, i, end ? &end->event : tm ? &tm->event : NULL);
    }
    if (resource && type == RES_CHANNEL_END) {
        return execute_channel(tile, t, i, resource);
    }
    if (resource && type == RES_TIMER) {
        return execute_timer(tile, t, i, resource);
    }
    if (resource && type == RES_LOCK) {
        return execute_lock(tile, t, i, resource);
    }
    if (resource && i->op == OP_FREER) {
        *(synchroniser *)resource = (synchroniser){0, 0, NULL};
        return DONE;
    }
    return trap(tile, t, XS1_ILLEGAL_RESOURCE, id);
}
