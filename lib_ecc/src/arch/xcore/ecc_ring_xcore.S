/* The tile's ring oscillators, by the processor-state registers that XMOS's lib_random uses. */
#include "ecc_asm.h"

#if ECC_XCORE

#define RING_CONTROL 0x060b
#define RING_COUNTER 0x070b
#define BOTH_RINGS 3
#define TIMER 1
#define DOES_NOT_WAIT 1
#define WAITS_UNTIL_AFTER 9

/* Makes the next input from the timer in r0 wait until r1 ticks from now. */
#define SET_DEADLINE \
    setc res[r0], DOES_NOT_WAIT; in r11, res[r0]; add r1, r1, r11; \
    setd res[r0], r1; setc res[r0], WAITS_UNTIL_AFTER

ECC_FUNCTION_USING(ecc_timer_claim, 0, 1, 0, 4)
    ECC_ENTER_LEAF
    getr r0, TIMER
    retsp 0
ECC_END(ecc_timer_claim)

ECC_FUNCTION(ecc_timer_release, 0)
    ECC_ENTER_LEAF
    freer res[r0]
    retsp 0
ECC_END(ecc_timer_release)

ECC_FUNCTION(ecc_timer_pause, 0)
    ECC_ENTER_LEAF
    SET_DEADLINE
    in r11, res[r0]
    retsp 0
ECC_END(ecc_timer_pause)

ECC_FUNCTION(ecc_ring_count, 0)
    ECC_ENTER_LEAF
    ldc r3, RING_CONTROL
    ldc r2, BOTH_RINGS
    SET_DEADLINE
    set ps[r3], r2
    ldc r2, 0
    in r11, res[r0]
    set ps[r3], r2
    nop /* the counter is not on the tile's clock, and needs two slots to settle */
    ldc r3, RING_COUNTER
    get r0, ps[r3]
    retsp 0
ECC_END(ecc_ring_count)

#endif
