/* Every `par` that ships. The tasks are C, and share their job through an unsafe pointer. */
#include "ecc_par_fork.h"
#include "ecc_par_tasks.h"

void ecc_par_fork_team(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_team_task)
}

void ecc_par_fork_wide_team(void * unsafe job, unsigned cores) {
    FORK(ecc_par_team_task)
}

void ecc_par_fork_batch(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_batch_task)
}

void ecc_par_fork_comb(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_comb_task)
}

void ecc_par_fork_tau(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_tau_task)
}

#if ECC_PAR_CONF_MAX_CORES >= 2

void ecc_par_fork_inversion(void * unsafe job) {
    FORK_PAIR(ecc_par_inversion_task)
}

void ecc_par_fork_hmac_key(void * unsafe job) {
    FORK_PAIR(ecc_par_hmac_key_task)
}

void ecc_par_fork_hash(void * unsafe job, unsigned cores) {
    unsafe {
        switch (cores) { PAR_OF_2(ecc_par_hash_task) PAR_OF_3(ecc_par_hash_task) }
    }
}

#endif

#if ECC_PAR_CONF_MAX_CORES >= 4

/* Each task gets only the stack that it needs. */
void ecc_par_fork_verify(void * unsafe job) {
    unsafe {
        par {
            ecc_par_verify_lead_task(job);
            ecc_par_verify_member_task(job, 1);
            ecc_par_verify_member_task(job, 2);
            ecc_par_verify_generator_task(job);
        }
    }
}

#endif

#if ECC_PAR_TEAM_CORES >= 5

void ecc_par_fork_wide_verify(void * unsafe job) {
    unsafe {
        par {
            ecc_par_verify_lead_task(job);
            par (unsigned i = 1; i < 4; i++) ecc_par_verify_member_task(job, i);
            ecc_par_verify_generator_task(job);
        }
    }
}

#endif
