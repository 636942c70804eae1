/* Every `par` of the library. The tasks are C, and share their job through an unsafe pointer. */
#include "ecc_par_fork.h"
#include "ecc_par_tasks.h"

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

void ecc_par_fork_share(void * unsafe job, unsigned cores) {
    FORK(ecc_par_share_task)
}

void ecc_par_fork_stage(void * unsafe job, unsigned cores) {
    FORK(ecc_par_stage_task)
}

void ecc_par_fork_chain(void * unsafe job, unsigned cores) {
    FORK(ecc_par_chain_task)
}

void ecc_par_fork_gf163(void * unsafe job, unsigned cores) {
    FORK(ecc_par_gf163_task)
}

#endif
