#include <platform.h>
#include <stdint.h>

#include "bench_tiles.h"

extern "C" {
int bench_run_plan(void);
}

uint32_t bench_now(void) {
    timer reference;
    unsigned ticks;
    reference :> ticks;
    return ticks;
}

#if BENCH_TILES > 1

void bench_send(chanend other_tile, const uint32_t * unsafe words, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsafe {
            other_tile <: words[i];
        }
    }
}

void bench_receive(chanend other_tile, uint32_t * unsafe words, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsafe {
            other_tile :> words[i];
        }
    }
}

int main(void) {
    chan between;
    par {
        on tile[0]: bench_first_tile(between);
        on tile[1]: bench_second_tile(between);
    }
    return 0;
}

#else

int main(void) {
    return bench_run_plan();
}

#endif
