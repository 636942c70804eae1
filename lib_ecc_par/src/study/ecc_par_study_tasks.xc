/* The study's `par`s, in the manner of ecc_par_tasks.xc. */
#include "ecc_par_study_fork.h"
#include "ecc_par_tasks.h"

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
