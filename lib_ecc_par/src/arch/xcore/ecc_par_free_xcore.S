/* Counts free cores, timers and channel ends. The chip has no way to ask, so each function takes as
 * many as it can get, and gives them all back. ecc_par_link.h has the contracts. */
#include "ecc_asm.h"

#if ECC_XCORE

#define TIMER 1
#define CHANNEL_END 2
#define SYNCHRONISER 3

/* Word 0 is for a callee's return address, and the rest hold up to 20 resources. */
#define FRAME 22

/* Lowers r0 to the number of resources of that type which are free, and returns it. */
#define COUNT_AND_RETURN(type, label) \
    ldaw r1, sp[1]; ldc r2, 0; \
label##_take: \
    eq r3, r2, r0; bt r3, label##_taken; \
    getr r3, type; bf r3, label##_taken; \
    stw r3, r1[r2]; add r2, r2, 1; bu label##_take; \
label##_taken: \
    mov r0, r2; \
label##_give_back: \
    bf r2, label##_done; \
    sub r2, r2, 1; ldw r3, r1[r2]; freer res[r3]; bu label##_give_back; \
label##_done: \
    retsp FRAME

/* A `par` takes one synchroniser, and each of its workers takes a core and a timer. A core that has
 * never run waits as if in ssync, so mjoin frees it at once. */
ECC_FUNCTION(ecc_par_count_free_workers, FRAME)
    ECC_ENTER(FRAME)
    mov r1, r0
    ldc r0, 0
    getr r2, SYNCHRONISER
    bf r2, .Lcount_timers
.Ltake_core:
    eq r3, r0, r1
    bt r3, .Lgive_cores_back
    getst r3, res[r2]
    bf r3, .Lgive_cores_back
    add r0, r0, 1
    bu .Ltake_core
.Lgive_cores_back:
    mjoin res[r2]
    freer res[r2]
.Lcount_timers:
    COUNT_AND_RETURN(TIMER, .Ltimers)
ECC_END(ecc_par_count_free_workers)

ECC_FUNCTION(ecc_par_count_free_ends, FRAME)
    ECC_ENTER(FRAME)
    COUNT_AND_RETURN(CHANNEL_END, .Lends)
ECC_END(ecc_par_count_free_ends)

#endif
