/* One tile, or two that share nothing but channels. */
#include "tile.h"

#include <stddef.h>

void xs1_join(xs1_tile *first, xs1_tile *second) {
    first->peer = second;
    second->peer = first;
}

void xs1_connect_first_end(xs1_tile *tile) {
    tile->channel_ends[0].in_use = 1;
    tile->channel_ends[0].destination = tile->peer->settings.tile_id << 16 | RES_CHANNEL_END;
}

/* The tile whose slot is due first runs on until a token from the other could have reached it. So
 * neither ever gets a token in its past. */
const xs1_stop *xs1_run(xs1_tile *tile, uint64_t last_cycle) {
    for (;;) {
        uint64_t soonest = next_slot(tile), other = tile->peer ? next_slot(tile->peer) : NEVER;
        xs1_tile *turn = tile;
        if (other < soonest) {
            const uint64_t later = soonest;
            turn = tile->peer;
            soonest = other;
            other = later;
        }
        if (soonest > last_cycle) {
            stop(turn, turn->last_issuer, soonest == NEVER ? XS1_DEADLOCK : XS1_CYCLE_LIMIT, 0, 0);
            return &turn->stop;
        }
        const uint64_t safe = other == NEVER ? NEVER : other + tile->settings.link_flight - 1;
        turn->horizon = safe < last_cycle ? safe : last_cycle;
        if (!run_tile(turn)) {
            return &turn->stop;
        }
    }
}
