/* The border between C and main.xc, which with BENCH_TILES as 2 starts a task on each tile. */
#ifndef BENCH_TILES_H
#define BENCH_TILES_H

#ifndef BENCH_TILES
#define BENCH_TILES 1
#endif

#if BENCH_TILES > 1

#include <stdint.h>
#include <xccompat.h>

#ifdef __XC__
extern "C" {
#endif

void bench_first_tile(chanend other_tile);
void bench_second_tile(chanend other_tile);

#ifdef __XC__
}
#else
void bench_send(chanend other_tile, const uint32_t *words, unsigned count);
void bench_receive(chanend other_tile, uint32_t *words, unsigned count);
#endif

#endif

#endif
