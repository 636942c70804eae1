/* The processor-state registers: the base of RAM, and a stand-in for the ring oscillator.
 *
 * The stand-in is no model of silicon. Each time that it is stopped, its 16-bit counter gains the
 * cycles for which it ran, and a number below 256 that depends only on the seed. */
#include "tile.h"

enum { BIASED_COUNT = 1000 };

/* Mixes the seed, the tile and the run's number, by the finaliser of SplitMix64. */
static uint64_t noise(const xs1_tile *tile) {
    uint64_t x = ((uint64_t)tile->settings.ring_seed << 32 | tile->ring.runs) +
                 tile->settings.tile_id * 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

void set_processor_state(xs1_tile *tile, uint32_t address, uint32_t value) {
    ring_oscillator *ring = &tile->ring;
    if (address != PS_RING_CONTROL || ring->is_running == (value != 0)) {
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

uint32_t get_processor_state(xs1_tile *tile, uint32_t address) {
    tile->ring.was_read |= address == PS_RING_COUNTER;
    return address == PS_RAM_BASE       ? RAM_BASE
           : address == PS_RING_COUNTER ? tile->ring.count & 0xffff
                                        : 0;
}

uint32_t xs1_ring_was_read(const xs1_tile *tile) {
    return tile->ring.was_read;
}
