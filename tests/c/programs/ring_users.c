/* Three tasks ask for entropy at nearly the same moment. Then one asks on a tile with no timer
 * free. */
#include <stdio.h>
#include <string.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

#include "ecc_random.h"

enum { TASKS = 3, LENGTH = 16 };

static uint8_t bytes[TASKS][LENGTH];
static ecc_status statuses[TASKS];

DECLARE_JOB(ask, (unsigned, unsigned));

void ask(unsigned index, unsigned ticks) {
    const hwtimer_t timer = hwtimer_alloc();
    hwtimer_delay(timer, 100 + index * ticks);
    hwtimer_free(timer);
    statuses[index] = ecc_ring_entropy(bytes[index], LENGTH);
}

int main(void) {
    static const unsigned gaps[] = {0, 3, 7000};
    for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++) {
        PAR_JOBS(PJOB(ask, (0, gaps[i])), PJOB(ask, (1, gaps[i])), PJOB(ask, (2, gaps[i])));
        int served = 0, alike = 0;
        for (int task = 0; task < TASKS; task++) {
            served += statuses[task] == ECC_OK;
            alike += memcmp(bytes[task], bytes[(task + 1) % TASKS], LENGTH) == 0;
        }
        printf("%d got bytes, %d the same\n", served, alike);
    }
    while (hwtimer_alloc()) {
    }
    printf("with no timer: %d\n", ecc_ring_entropy(bytes[0], LENGTH));
    return 0;
}
