/* Creation of a tile, and the host's access to its state. */
#include "tile.h"

#include <stdlib.h>
#include <string.h>

xs1_tile *xs1_new(const xs1_settings *settings) {
    xs1_tile *tile = calloc(1, sizeof *tile);
    if (!tile) {
        return NULL;
    }
    tile->settings = *settings;
    tile->random = settings->stall_seed;
    for (unsigned id = 0; id < THREADS; id++) {
        tile->threads[id].id = (uint8_t)id;
    }
    thread *first = tile->last_issuer = tile->threads;
    first->regs.pc = RAM_BASE;
    first->regs.lowest_sp = UINT32_MAX;
    set_state(tile, first, XS1_ACTIVE);
    return tile;
}

void xs1_delete(xs1_tile *tile) {
    free(tile);
}

outcome stop(xs1_tile *tile, const thread *t, xs1_reason reason, uint32_t detail, uint32_t datum) {
    tile->stop = (xs1_stop){reason, t->id, detail, datum, tile->settings.tile_id};
    return STOPPED;
}

void forget_decoded(xs1_tile *tile, uint32_t offset, uint32_t length) {
    /* A long instruction or a bundle may start one halfword earlier. */
    for (uint32_t half = offset < 2 ? 0 : offset / 2 - 1; 2 * half < offset + length; half++) {
        for (unsigned mode = 0; mode < ISSUE_MODES; mode++) {
            tile->decoded[mode][half & ~mode].op = OP_UNDECODED;
        }
    }
}

void xs1_write(xs1_tile *tile, uint32_t address, const uint8_t *data, uint32_t length) {
    memcpy(tile->ram + (address - RAM_BASE), data, length);
    memset(tile->secret + (address - RAM_BASE), 0, length);
    if (address - RAM_BASE < tile->decoded_end) {
        forget_decoded(tile, address - RAM_BASE, length);
    }
}

void xs1_retire(xs1_tile *tile, uint32_t thread) {
    set_state(tile, tile->threads + thread, XS1_FREE);
}

void xs1_assume_interrupts(xs1_tile *tile, uint32_t words) {
    tile->settings.interrupt_words = words;
}

void xs1_watch(xs1_tile *tile, uint32_t address) {
    tile->watched[(address - RAM_BASE) / 2] = 1;
    forget_decoded(tile, address - RAM_BASE, 2);
}

uint32_t xs1_trace(xs1_tile *tile, xs1_slot *slots, xs1_writes *writes, uint32_t capacity) {
    const uint32_t length = tile->trace_length;
    tile->trace = slots;
    tile->writes = writes;
    tile->trace_length = 0;
    tile->trace_capacity = capacity;
    return length;
}

uint64_t xs1_cycle(const xs1_tile *tile) {
    return tile->cycle;
}

uint8_t *xs1_ram(xs1_tile *tile) {
    return tile->ram;
}

uint8_t *xs1_secret_bytes(xs1_tile *tile) {
    return tile->secret;
}

xs1_registers *xs1_thread(xs1_tile *tile, uint32_t thread) {
    return &tile->threads[thread].regs;
}

xs1_count *xs1_profile(xs1_tile *tile, uint32_t thread) {
    return tile->profile[thread];
}
