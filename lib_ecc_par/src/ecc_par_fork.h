/* The border between C and XC. ecc_par_fork_X(job, cores) runs ecc_par_X_task(job, index) for each
 * index below `cores` in one `par`, and returns when all have. In: 1 <= cores <= the maximum.
 *
 * Each kind of job has its own pair, so a program pays only for the stacks of those that it uses.
 */
#ifndef ECC_PAR_FORK_H
#define ECC_PAR_FORK_H

#include "ecc_par_config.h"

#ifdef __XC__
extern "C" {
#endif

void ecc_par_team_task(void *job, unsigned index);
void ecc_par_comb_task(void *job, unsigned index);
void ecc_par_batch_task(void *job, unsigned index);
void ecc_par_stage_task(void *job, unsigned index);
void ecc_par_relay_task(void *job, unsigned index);
void ecc_par_gf163_task(void *job, unsigned index);

#ifdef __XC__
}
#else

void ecc_par_fork_team(void *job, unsigned cores);
void ecc_par_fork_comb(void *job, unsigned cores);
void ecc_par_fork_batch(void *job, unsigned cores);
void ecc_par_fork_stage(void *job, unsigned cores);
void ecc_par_fork_relay(void *job, unsigned cores);
void ecc_par_fork_gf163(void *job, unsigned cores);

static inline unsigned ecc_par_cap(unsigned cores) {
    return cores < ECC_PAR_CONF_MAX_CORES ? cores : ECC_PAR_CONF_MAX_CORES;
}

#endif

#endif
