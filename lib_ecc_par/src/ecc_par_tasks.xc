/* Every `par` of the library. The tasks are C, and share their job through an unsafe pointer. */
#include "ecc_par_fork.h"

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

#define FORK(task) \
    unsafe { \
        switch (cores) { \
        PAR_OF_2(task) PAR_OF_3(task) PAR_OF_4(task) PAR_OF_5(task) \
        PAR_OF_6(task) PAR_OF_7(task) PAR_OF_8(task) \
        default: task(job, 0); break; \
        } \
    }

void ecc_par_fork_team(void * unsafe job, unsigned cores) {
    FORK(ecc_par_team_task)
}

void ecc_par_fork_batch(void * unsafe job, unsigned cores) {
    FORK(ecc_par_batch_task)
}

/* The comb is in 2 or 4 parts. */
void ecc_par_fork_comb(void * unsafe job, unsigned cores) {
    unsafe {
        switch (cores) {
        PAR_OF_2(ecc_par_comb_task)
        PAR_OF_4(ecc_par_comb_task)
        default: ecc_par_comb_task(job, 0); break;
        }
    }
}

#if ECC_CONF_STUDY

void ecc_par_fork_stage(void * unsafe job, unsigned cores) {
    FORK(ecc_par_stage_task)
}

void ecc_par_fork_relay(void * unsafe job, unsigned cores) {
    FORK(ecc_par_relay_task)
}

void ecc_par_fork_gf163(void * unsafe job, unsigned cores) {
    FORK(ecc_par_gf163_task)
}

#endif
