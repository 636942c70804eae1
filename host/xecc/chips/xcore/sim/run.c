/* The pipeline: which thread gets each slot, and whether it fetches or runs one lane or two. */
#include "execute.h"

#include <stddef.h>

static outcome track_and_execute(xs1_tile *tile, thread *t, const instruction *i) {
    if (tile->settings.track_secrets) {
        track_secrets(tile, t, i);
    }
    t->regs.r[IMM] = i->immediate;
    return execute(tile, t, i);
}

/* Both lanes read before either writes. So the first one's result is put aside while the second
 * runs. If the first has to wait, the second waits with it. */
static outcome execute_bundle(xs1_tile *tile, thread *t, const instruction *slot) {
    const unsigned written = slot->op == OP_EXTSP ? SP : slot->d[0];
    const uint32_t old = t->regs.r[written], old_secrets = t->regs.secret, bit = 1U << written;
    outcome result = track_and_execute(tile, t, slot);
    if (result != DONE) {
        t->regs.secret = old_secrets;
        return result;
    }
    const uint32_t made = t->regs.r[written], made_secret = t->regs.secret & bit;
    const int is_emptied = t->buffered == 0; /* by a barrier */
    t->regs.r[written] = old;
    t->regs.secret = old_secrets;
    result = track_and_execute(tile, t, slot + 1);
    t->regs.r[written] = made;
    t->regs.secret = (t->regs.secret & ~bit) | made_secret;
    t->buffered = is_emptied ? 0 : t->buffered;
    return result;
}

static inline uint32_t size_of(const instruction *slot) {
    return HAS_DUAL_ISSUE && slot->is_bundle ? 4 : slot->size;
}

static inline void fetch_noop(const xs1_tile *tile, thread *t) {
    const uint32_t lines = HAS_DUAL_ISSUE ? tile->settings.noop_lines : 1;
    t->buffered += t->buffered ? LINE_BYTES : lines * LINE_BYTES - t->regs.pc % LINE_BYTES;
}

/* The first thread in round-robin order among those that can issue soonest. */
static inline thread *choose_thread(xs1_tile *tile, uint64_t *cycle) {
    thread *first = tile->next_active[tile->last_issuer->id], *best = first;
    if (!first || first->ready_at <= *cycle) {
        return first;
    }
    for (thread *t = tile->next_active[first->id]; t != first; t = tile->next_active[t->id]) {
        if (t->ready_at <= *cycle) {
            return t;
        }
        best = t->ready_at < best->ready_at ? t : best;
    }
    *cycle = best->ready_at;
    return best;
}

uint64_t next_slot(xs1_tile *tile) {
    uint64_t cycle = tile->cycle + 1;
    return choose_thread(tile, &cycle) ? cycle : NEVER;
}

/* Decodes the slot at the pc. Returns NULL if the run must stop first. */
static const instruction *decode_at_pc(xs1_tile *tile, thread *t, instruction scratch[2]) {
    const uint32_t offset = t->regs.pc - RAM_BASE;
    if (offset >= RAM_BYTES || (is_dual(t) && offset % 4)) {
        trap(tile, t, XS1_ILLEGAL_PC, t->regs.pc);
        return NULL;
    }
    const uint8_t *p = tile->ram + offset;
    const int is_watched = tile->watched[offset / 2];
    instruction *slot = is_watched ? scratch : tile->decoded[is_dual(t)] + offset / 2;
    decode(slot, (uint16_t)(p[0] | p[1] << 8), (uint16_t)(p[2] | p[3] << 8), t->regs.pc,
           is_dual(t));
    tile->decoded_end = offset + 4 > tile->decoded_end ? offset + 4 : tile->decoded_end;
    if (is_watched && t->buffered >= size_of(slot) && !t->interrupted) {
        t->interrupted = 1;
        stop(tile, t, XS1_WATCH, 0, 0);
        return NULL;
    }
    return slot;
}

int run_tile(xs1_tile *tile) {
    const int tracks_secrets = tile->settings.track_secrets != 0;
    const int observed = tile->settings.profile || tile->settings.stall_seed || tile->trace;
    instruction scratch[2];
    for (;;) {
        uint64_t cycle = tile->cycle + 1;
        thread *t = choose_thread(tile, &cycle);
        if (!t || cycle > tile->horizon) {
            return 1;
        }
        if (t->takes_events && !look_for_event(tile, t, cycle)) {
            continue;
        }
        const uint32_t offset = t->regs.pc - RAM_BASE;
        const instruction *i = tile->decoded[is_dual(t)] + offset % RAM_BYTES / 2;
        if (i->op == OP_UNDECODED || offset >= RAM_BYTES || (is_dual(t) && offset % 4)) {
            i = decode_at_pc(tile, t, scratch);
            if (!i) {
                return 0;
            }
        }
        const int is_fetch_noop = t->buffered < size_of(i);
        if (tracks_secrets && !is_fetch_noop && check_secrets(tile, t, i) == STOPPED) {
            return 0;
        }
        tile->cycle = cycle;
        t->regs.slots++;
        tile->last_issuer = t;
        t->ready_at = cycle + PIPELINE_DEPTH;
        xs1_writes *writes = observed ? observe(tile, t, is_fetch_noop ? NULL : i, cycle) : NULL;
        if (is_fetch_noop) {
            fetch_noop(tile, t);
            continue;
        }
        t->interrupted = 0;
        t->regs.r[IMM] = i->immediate;
        const outcome result = HAS_DUAL_ISSUE && i->is_bundle ? execute_bundle(tile, t, i)
                               : tracks_secrets               ? track_and_execute(tile, t, i)
                                                              : execute(tile, t, i);
        if (result == STOPPED) {
            return 0;
        }
        if (writes && result == DONE) {
            observe_writes(writes, t, i);
        }
    }
}
