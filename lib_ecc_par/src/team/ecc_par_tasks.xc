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

void ecc_par_fork_prepared(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_prepared_task)
}

void ecc_par_fork_tau(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_tau_task)
}

#if ECC_PAR_CONF_MAX_CORES >= 2

void ecc_par_fork_inversion(void * unsafe job, unsigned cores) {
    unsafe {
        switch (cores) { PAR_OF_2(ecc_par_inversion_task) PAR_OF_3(ecc_par_inversion_task) }
    }
}

void ecc_par_fork_hash(void * unsafe job, unsigned cores) {
    unsafe {
        switch (cores) {
            PAR_OF_2(ecc_par_hash_task) PAR_OF_3(ecc_par_hash_task) PAR_OF_4(ecc_par_hash_task)
        }
    }
}

#endif

#if ECC_PAR_CONF_MAX_CORES >= 4

/* Each task gets only the stack that it needs. */
void ecc_par_fork_verify(void * unsafe job) {
    unsafe {
        par {
            par (unsigned i = 0; i < 3; i++) ecc_par_verify_chain_task(job, i);
            ecc_par_verify_buckets_task(job);
        }
    }
}

void ecc_par_fork_nonce(void * unsafe job, void * unsafe hashers) {
    FORK_WITH_HELPERS(ecc_par_nonce_task)
}

#endif

#if ECC_PAR_TEAM_CORES >= 5

void ecc_par_fork_wide_verify(void * unsafe job) {
    unsafe {
        par {
            par (unsigned i = 0; i < 3; i++) ecc_par_verify_chain_task(job, i);
            ecc_par_verify_buckets_task(job);
            ecc_par_verify_generator_task(job);
        }
    }
}

#endif
