/* The processor-state registers: the base of RAM, and a stand-in for the ring oscillator.
 *
 * The stand-in is no model of silicon. Each time that it is stopped, its 16-bit counter gains the
 * cycles for which it ran, and a number below 256 that depends only on the seed. */
#include "tile.h"

enum { BIASED_COUNT = 1000 };

/* xcc's start-up sets these two. A trap ends the run instead of using the first, and the second
 * configures external memory, which no image that loads here has. */
enum { PS_VECTOR_BASE = 0x010b, PS_CONTROL = 0x020b };

/* Mixes the seed, the tile and the run's number, by the finaliser of SplitMix64. */
static uint64_t noise(const xs1_tile *tile) {
    uint64_t x = ((uint64_t)tile->settings.ring_seed << 32 | tile->ring.runs) +
                 tile->settings.tile_id * 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

static void switch_ring(xs1_tile *tile, uint32_t value) {
    ring_oscillator *ring = &tile->ring;
    if (ring->is_running == (value != 0)) {
        return;
    }
    ring->is_running = value != 0;
    if (ring->is_running) {
        ring->started_at = tile->cycle;
    } else if (!tile->settings.ring_is_stuck) {
        const uint64_t drawn = noise(tile);
        const int is_biased = (drawn >> 8) % 100 < tile->settings.ring_bias;
        ring->count +=
            is_biased ? BIASED_COUNT : (uint32_t)(tile->cycle - ring->started_at + drawn % 256);
        ring->runs++;
    }
}

outcome set_processor_state(xs1_tile *tile, const thread *t, uint32_t address, uint32_t value) {
    if (address == PS_RING_CONTROL) {
        switch_ring(tile, value);
    } else if (address != PS_VECTOR_BASE && address != PS_CONTROL) {
        return trap(tile, t, XS1_RESOURCE_NOT_SIMULATED, address);
    }
    return DONE;
}

outcome get_processor_state(xs1_tile *tile, const thread *t, uint32_t address, uint32_t *result) {
    if (address != PS_RAM_BASE && address != PS_RING_COUNTER) {
        return trap(tile, t, XS1_RESOURCE_NOT_SIMULATED, address);
    }
    tile->ring.was_read |= address == PS_RING_COUNTER;
    *result = address == PS_RAM_BASE ? RAM_BASE : tile->ring.count & 0xffff;
    return DONE;
}

uint32_t xs1_ring_was_read(const xs1_tile *tile) {
    return tile->ring.was_read;
}
