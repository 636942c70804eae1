/* For XC: FORK(task) runs task(job, index) in one `par`, for each index below `cores`. */
#ifndef ECC_PAR_TASKS_H
#define ECC_PAR_TASKS_H

#include "ecc_par_target.h"

// clang-format off
/* A replicator's count is a constant, so there is a `par` for each count up to the maximum. */
#define PAR_OF(count, task) case count: par (unsigned i = 0; i < count; i++) task(job, i); break;

#if ECC_PAR_CONF_MAX_CORES >= 2
#define PAR_OF_2(task) PAR_OF(2, task)
#else
#define PAR_OF_2(task)
#endif
#if ECC_PAR_CONF_MAX_CORES >= 3
#define PAR_OF_3(task) PAR_OF(3, task)
#else
#define PAR_OF_3(task)
#endif
#if ECC_PAR_CONF_MAX_CORES >= 4
#define PAR_OF_4(task) PAR_OF(4, task)
#else
#define PAR_OF_4(task)
#endif
#if ECC_PAR_CONF_MAX_CORES >= 5
#define PAR_OF_5(task) PAR_OF(5, task)
#else
#define PAR_OF_5(task)
#endif
#if ECC_PAR_CONF_MAX_CORES >= 6
#define PAR_OF_6(task) PAR_OF(6, task)
#else
#define PAR_OF_6(task)
#endif
#if ECC_PAR_CONF_MAX_CORES >= 7
#define PAR_OF_7(task) PAR_OF(7, task)
#else
#define PAR_OF_7(task)
#endif
#if ECC_PAR_CONF_MAX_CORES >= 8
#define PAR_OF_8(task) PAR_OF(8, task)
#else
#define PAR_OF_8(task)
#endif

/* Runs task(job) beside three helpers (ecc_par_hashers.h). */
#define FORK_WITH_HELPERS(task) \
    unsafe { par { task(job); par (unsigned i = 0; i < 3; i++) ecc_par_helper_task(hashers, i); } }

#define FORK(task) \
    unsafe { \
        switch (cores) { \
        PAR_OF_2(task) PAR_OF_3(task) PAR_OF_4(task) PAR_OF_5(task) \
        PAR_OF_6(task) PAR_OF_7(task) PAR_OF_8(task) \
        default: task(job, 0); break; \
        } \
    }

/* FORK_TO_FILL(task) does what FORK does, but only for the counts that a call can have, up to
 * ECC_PAR_TEAM_CORES. Stacks for more would only take room, and time to wipe. */
#if ECC_PAR_CONF_MIN_CORES >= 4
#define PAR_OF_FEW(task)
#else
#define PAR_OF_FEW(task) PAR_OF_2(task) PAR_OF_3(task)
#endif
#if ECC_PAR_TEAM_CORES >= 5
#define PAR_OF_MANY(task) PAR_OF_4(task) PAR_OF_5(task)
#else
#define PAR_OF_MANY(task) PAR_OF_4(task)
#endif

#define FORK_TO_FILL(task) \
    unsafe { switch (cores) { PAR_OF_FEW(task) PAR_OF_MANY(task) default: task(job, 0); break; } }
// clang-format on

#endif
