/* Optional work in every slot: the trace, the profile and random stalls. */
#include "tile.h"

#include <stddef.h>

static xs1_count *count_at(xs1_tile *tile, const thread *t, uint32_t pc) {
    return &tile->profile[t->id][(pc - RAM_BASE) / 2];
}

void count_wait(xs1_tile *tile, thread *t, uint64_t cycle) {
    if (tile->settings.profile && t->is_waiting && cycle > t->waiting_since) {
        count_at(tile, t, t->waiting_pc)->waiting_cycles += cycle - t->waiting_since;
        t->waiting_since = cycle;
    }
}

void xs1_count_waits(xs1_tile *tile, uint64_t cycle) {
    for (thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        if (t->regs.state != XS1_FREE) {
            count_wait(tile, t, cycle);
        }
    }
}

static void profile(xs1_tile *tile, thread *t, const instruction *i) {
    xs1_count *count = count_at(tile, t, t->regs.pc);
    t->regs.depth++;
    count->instructions += i != 0;
    count->fetch_noops += i == 0;
    count_wait(tile, t, tile->cycle);
    if (!t->is_waiting && t->due_at) {
        count->queued_cycles += tile->cycle - t->due_at;
    }
    t->is_waiting = 0;
    t->due_at = tile->cycle + PIPELINE_DEPTH;
}

/* The instructions of a slot: the two of a bundle, or one. */
static const instruction *end_of_slot(const instruction *slot) {
    return slot + 1 + (HAS_DUAL_ISSUE && slot->is_bundle);
}

/* Notes the store that the instruction is about to make, if it is one. */
static void note_store(xs1_writes *writes, thread *t, const instruction *i) {
    uint32_t *r = t->regs.r;
    r[IMM] = i->immediate;
    const uint32_t x = r[i->s[0]], y = r[i->s[1]], z = r[i->s[2]];
    switch (i->op) {
    case OP_ST8: *writes = (xs1_writes){.address = x + y, 1, {z & 0xff}}; break;
    case OP_ST16: *writes = (xs1_writes){.address = x + 2 * y, 2, {z & 0xffff}}; break;
    case OP_STW: *writes = (xs1_writes){.address = x + 4 * y, 4, {z}}; break;
    case OP_STD: *writes = (xs1_writes){.address = x + 8 * y, 8, {r[i->s[3]], z}}; break;
    case OP_ENTSP:
    case OP_DUALENTSP: *writes = (xs1_writes){.address = r[SP], x ? 4 : 0, {r[LR]}}; break;
    default: break;
    }
}

/* Returns a bit for each register that the instruction writes. */
static uint32_t registers_written(const instruction *i) {
    switch (i->op) {
    case OP_ENTSP:
    case OP_DUALENTSP:
    case OP_EXTSP: return i->immediate ? 1U << SP : 0;
    case OP_RETSP: return i->immediate ? 1U << SP | 1U << LR : 0;
    case OP_SETSP: return 1U << SP;
    default: return (1U << i->d[0] | 1U << i->d[1]) & ((1U << IMM) - 1);
    }
}

void observe_writes(xs1_writes *writes, const thread *t, const instruction *slot) {
    for (const instruction *i = slot; i < end_of_slot(slot); i++) {
        writes->registers |= registers_written(i);
    }
    uint32_t *value = writes->values;
    for (unsigned n = 0; n < IMM; n++) {
        if (writes->registers >> n & 1) {
            *value++ = t->regs.r[n];
        }
    }
}

static void stall_at_random(xs1_tile *tile, thread *t) {
    enum { SLOTS_BETWEEN_STALLS = 256 };
    tile->random = tile->random * 6364136223846793005U + 1442695040888963407U;
    const uint32_t draw = (uint32_t)(tile->random >> 32);
    if (draw % SLOTS_BETWEEN_STALLS == 0) {
        t->ready_at += draw / SLOTS_BETWEEN_STALLS % (tile->settings.stall_cycles + 1);
    }
}

xs1_writes *observe(xs1_tile *tile, thread *t, const instruction *i, uint64_t cycle) {
    xs1_writes *writes = NULL;
    if (tile->trace_length < tile->trace_capacity) {
        writes = tile->writes ? tile->writes + tile->trace_length : NULL;
        tile->trace[tile->trace_length++] =
            (xs1_slot){cycle, t->regs.pc, t->id, t->woken_by, i == 0, (uint8_t)t->regs.is_dual};
    }
    t->woken_by = XS1_NOBODY;
    if (writes) {
        *writes = (xs1_writes){0};
        for (const instruction *lane = i; i && lane < end_of_slot(i); lane++) {
            note_store(writes, t, lane);
        }
    }
    if (tile->settings.profile) {
        profile(tile, t, i);
    }
    if (tile->settings.stall_seed) {
        stall_at_random(tile, t);
    }
    return writes;
}
