/* The tile's ring oscillators, by the processor-state registers that XMOS's lib_random uses. */
#include "ecc_asm.h"

#if ECC_XCORE && ECC_CONF_RING_OSCILLATOR

#define RING_CONTROL 0x060b
#define RING_COUNTER 0x070b
#define BOTH_RINGS 3
#define TIMER 1
#define WAITS_UNTIL_AFTER 9

/* ecc_word ecc_ring_count(ecc_word ticks) */
ECC_FUNCTION_USING(ecc_ring_count, 0, 1, 0, 4)
    ECC_ENTER_LEAF
    getr r3, TIMER
    ecallf r3
    ldc r1, RING_CONTROL
    ldc r2, BOTH_RINGS
    in r11, res[r3]
    set ps[r1], r2
    add r0, r0, r11
    setd res[r3], r0
    setc res[r3], WAITS_UNTIL_AFTER
    ldc r2, 0
    in r11, res[r3]
    set ps[r1], r2
    freer res[r3] /* the counter is not on the tile's clock, and needs two slots to settle */
    ldc r1, RING_COUNTER
    get r0, ps[r1]
    retsp 0
ECC_END(ecc_ring_count)

#endif
