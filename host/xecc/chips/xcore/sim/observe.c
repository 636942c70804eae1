/* Optional work in every slot: the trace, the profile and random stalls. */
#include "tile.h"

static xs1_count *count_at(xs1_tile *tile, const thread *t, uint32_t pc) {
    return &tile->profile[t->id][(pc - RAM_BASE) / 2];
}

static void profile(xs1_tile *tile, thread *t, const instruction *i) {
    xs1_count *count = count_at(tile, t, t->regs.pc);
    t->regs.depth++;
    count->instructions += i != 0;
    count->fetch_noops += i == 0;
    if (t->is_waiting) {
        count_at(tile, t, t->waiting_pc)->waiting_cycles += tile->cycle - t->waiting_since;
        t->is_waiting = 0;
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

void observe(xs1_tile *tile, thread *t, const instruction *i, uint64_t cycle) {
    if (tile->trace_length < tile->trace_capacity) {
        tile->trace[tile->trace_length++] =
            (xs1_slot){cycle, t->regs.pc, t->id, i == 0, (uint8_t)t->regs.is_dual};
    }
    if (tile->settings.profile) {
        profile(tile, t, i);
    }
    if (tile->settings.stall_seed) {
        stall_at_random(tile, t);
    }
}
