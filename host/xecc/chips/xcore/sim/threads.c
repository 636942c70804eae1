/* Threads: pausing and waking, start-up, and barriers. */
#include "tile.h"

#include <stddef.h>

void set_state(xs1_tile *tile, thread *t, xs1_state state) {
    t->regs.state = state;
    thread *next = NULL;
    for (unsigned step = 2 * THREADS; step-- > 0;) {
        thread *candidate = tile->threads + step % THREADS;
        tile->next_active[candidate->id] = next;
        next = candidate->regs.state == XS1_ACTIVE ? candidate : next;
    }
}

static void begin_wait(const xs1_tile *tile, thread *t) {
    t->is_waiting = 1;
    t->woken_by = XS1_NOBODY;
    t->waiting_since = tile->cycle + PIPELINE_DEPTH;
    t->waiting_pc = t->regs.pc;
}

void delay(xs1_tile *tile, thread *t, uint64_t until) {
    begin_wait(tile, t);
    t->ready_at = until > t->ready_at ? until : t->ready_at;
}

outcome pause_on(xs1_tile *tile, thread *t, xs1_state state, uint32_t resource) {
    begin_wait(tile, t);
    t->awaited = resource;
    set_state(tile, t, state);
    return BLOCKED;
}

void wake(xs1_tile *tile, thread *t, uint32_t latency) {
    wake_at(tile, t, tile->cycle + latency);
    t->woken_by = t == tile->last_issuer ? XS1_NOBODY : (uint8_t)(tile->last_issuer->id + 1);
}

void wake_at(xs1_tile *tile, thread *t, uint64_t cycle) {
    t->ready_at = cycle > t->ready_at ? cycle : t->ready_at;
    set_state(tile, t, XS1_ACTIVE);
}

uint32_t allocate_thread(xs1_tile *tile, synchroniser *master) {
    for (thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        if (t->regs.state == XS1_FREE) {
            t->master = master;
            t->is_new = 1;
            t->is_waiting = t->takes_events = t->awaits_event = 0;
            t->regs.is_dual = 0;
            t->buffered = 0;
            t->regs.depth = t->due_at = 0;
            t->regs.lacking = t->regs.started_at = t->regs.call_count = 0;
            t->regs.stack_limit = 0;
            t->regs.lowest_sp = UINT32_MAX;
            set_state(tile, t, XS1_AT_BARRIER);
            return (uint32_t)t->id << 8 | RES_THREAD;
        }
    }
    return 0;
}

/* A new task's stack ends where the next one below it begins, if it has such a neighbour. */
static void find_stack_limit(xs1_tile *tile, thread *task, const thread *master) {
    for (const thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        const uint32_t sp = t->regs.r[SP];
        const int is_neighbour = t == master || (t->master == task->master && t->regs.state);
        if (is_neighbour && sp < task->regs.r[SP] && sp + 4 > task->regs.stack_limit) {
            task->regs.stack_limit = sp + 4;
        }
    }
}

static int is_slave(const thread *t, const synchroniser *s) {
    return t->master == s && t->regs.state != XS1_FREE;
}

static void release_if_complete(xs1_tile *tile, synchroniser *s) {
    thread *master = s->waiting_master;
    if (!master) {
        return;
    }
    for (const thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        /* A slave that waits for slaves of its own is not at this barrier. */
        if (is_slave(t, s) && (t->regs.state != XS1_AT_BARRIER || (t->awaited && !t->is_new))) {
            return;
        }
    }
    for (const thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        deepen(master, is_slave(t, s) ? t->regs.depth : 0);
    }
    for (thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        if (is_slave(t, s) && s->joining) {
            count_wait(tile, t, tile->cycle);
            set_state(tile, t, XS1_FREE);
        } else if (is_slave(t, s)) {
            if (t->is_new) {
                find_stack_limit(tile, t, master);
            }
            t->is_new = 0;
            deepen(t, master->regs.depth);
            wake(tile, t, tile->settings.barrier_wake);
        }
    }
    s->waiting_master = NULL;
    wake(tile, master, tile->settings.barrier_wake);
}

/* A barrier instruction always pauses, is not issued again, and leaves the buffer empty. */
static outcome arrive(xs1_tile *tile, thread *t, const instruction *i) {
    const uint32_t id = i->op == OP_SSYNC ? 0 : t->regs.r[i->s[0]];
    synchroniser *s = id ? find_resource(tile, id, RES_SYNCHRONISER) : t->master;
    if (!s || (i->op != OP_SSYNC && !id)) {
        return trap(tile, t, XS1_ILLEGAL_RESOURCE, id);
    }
    pause_on(tile, t, XS1_AT_BARRIER, id);
    t->regs.pc += i->size;
    t->buffered = 0;
    if (id) {
        s->waiting_master = t;
        s->joining = i->op == OP_MJOIN;
    }
    release_if_complete(tile, s);
    return DONE;
}

static outcome set_up_thread(xs1_tile *tile, thread *t, const instruction *i) {
    const uint32_t id = t->regs.r[i->s[0]], value = t->regs.r[i->s[1]];
    thread *other = tile->threads + (id >> 8) % THREADS;
    if (id != ((uint32_t)other->id << 8 | RES_THREAD) || other->regs.state != XS1_AT_BARRIER ||
        (i->op == OP_START && other->master)) {
        return trap(tile, t, XS1_ILLEGAL_RESOURCE, id);
    }
    if (i->op == OP_START) {
        other->is_new = 0;
        wake(tile, other, tile->settings.resource_wake);
    } else if (i->op == OP_INIT_PC) {
        other->regs.pc = value & ~1U;
        if (t->regs.call_count) {
            other->regs.started_at = t->regs.calls[(t->regs.call_count - 1) % XS1_CALLS_KEPT] - 2;
        }
    } else {
        const uint32_t is_secret = t->regs.secret >> i->s[1] & 1;
        other->regs.r[i->s[2]] = value;
        other->regs.secret = (other->regs.secret & ~(1U << i->s[2])) | is_secret << i->s[2];
    }
    return DONE;
}

outcome execute_thread_control(xs1_tile *tile, thread *t, const instruction *i) {
    if (i->op == OP_GETST) {
        synchroniser *s = find_resource(tile, t->regs.r[i->s[0]], RES_SYNCHRONISER);
        if (!s) {
            return trap(tile, t, XS1_ILLEGAL_RESOURCE, t->regs.r[i->s[0]]);
        }
        t->regs.r[i->d[0]] = allocate_thread(tile, s);
        t->regs.lacking = t->regs.r[i->d[0]] ? 0 : RES_THREAD;
        return DONE;
    }
    if (i->op == OP_FREET) {
        if (t->master) {
            return trap(tile, t, XS1_ILLEGAL_INSTRUCTION, 0);
        }
        set_state(tile, t, XS1_FREE);
        return DONE;
    }
    return i->op >= OP_MSYNC ? arrive(tile, t, i) : set_up_thread(tile, t, i);
}
