/* The border between C and XC. ecc_par_fork_X(job, cores) runs ecc_par_X_task(job, index) for each
 * index below `cores` in one `par`, and returns when all have. In: 1 <= cores <= ECC_PAR_WIDEST, or
 * for a wide team the maximum.
 *
 * Each kind of job has its own pair, so a program pays only for the stacks of those that it uses.
 */
#ifndef ECC_PAR_FORK_H
#define ECC_PAR_FORK_H

#include "ecc_par_target.h"
#include "ecc_types.h"

#ifdef __XC__
extern "C" {
#endif

void ecc_par_team_task(void *job, unsigned index);
void ecc_par_comb_task(void *job, unsigned index);
void ecc_par_tau_task(void *job, unsigned index);
void ecc_par_inversion_task(void *job, unsigned index);
void ecc_par_hmac_key_task(void *job, unsigned index);
void ecc_par_verify_lead_task(void *job);
void ecc_par_verify_member_task(void *job, unsigned index);
void ecc_par_verify_generator_task(void *job);
void ecc_par_hash_task(void *job, unsigned index);
void ecc_par_batch_task(void *job, unsigned index);
void ecc_par_edwards_comb_task(void *job, unsigned index);
void ecc_par_edwards_terms_task(void *job, unsigned index);

#ifdef __XC__
}
#else

void ecc_par_fork_team(void *job, unsigned cores);
void ecc_par_fork_wide_team(void *job, unsigned cores);
void ecc_par_fork_comb(void *job, unsigned cores);
void ecc_par_fork_tau(void *job, unsigned cores);
void ecc_par_fork_inversion(void *job);            /* on 2 */
void ecc_par_fork_hmac_key(void *job);             /* on 2 */
void ecc_par_fork_verify(void *job);               /* on 4 */
void ecc_par_fork_wide_verify(void *job);          /* on 5 */
void ecc_par_fork_hash(void *job, unsigned cores); /* on 2 or 3 */
void ecc_par_fork_batch(void *job, unsigned cores);
void ecc_par_fork_edwards_comb(void *job, unsigned cores);
void ecc_par_fork_edwards_terms(void *job, unsigned cores);

static inline unsigned ecc_par_at_most(unsigned cores, unsigned most) {
    return cores < most ? cores : most;
}

static inline unsigned ecc_par_cap(unsigned cores) {
    return ecc_par_at_most(cores, ECC_PAR_CONF_MAX_CORES);
}

static inline ecc_status ecc_par_check_cores(unsigned cores) {
    return cores >= ECC_PAR_CONF_MIN_CORES ? ECC_OK : ECC_ERROR_CORES;
}

/* Folds to 0 in a build for one core, which then links no schedule; or to 1. */
static inline int ecc_par_is_shared(unsigned cores) {
    return ECC_PAR_CONF_MIN_CORES > 1 || (ECC_PAR_CONF_MAX_CORES > 1 && cores > 1);
}

#endif

#endif
