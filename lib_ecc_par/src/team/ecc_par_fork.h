/* The border between C and XC. ecc_par_fork_X(job, cores) runs ecc_par_X_task(job, index) for each
 * index below `cores` in one `par`, and returns when all have. In: 1 <= cores <=
 * ECC_PAR_TEAM_CORES, or for a wide team the maximum.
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
void ecc_par_helper_task(void *hashers, unsigned index);
void ecc_par_nonce_task(void *job);
void ecc_par_prepared_task(void *job, unsigned index);
void ecc_par_verify_chain_task(void *job, unsigned index);
void ecc_par_verify_buckets_task(void *job);
void ecc_par_verify_generator_task(void *job);
void ecc_par_hash_task(void *job, unsigned index);
void ecc_par_batch_task(void *job, unsigned index);
void ecc_par_edwards_comb_task(void *job, unsigned index);
void ecc_par_edwards_terms_task(void *job, unsigned index);
void ecc_par_edwards_chain_task(void *job, unsigned index);
void ecc_par_ed25519_hash_task(void *job);

#ifdef __XC__
}
#else

#include "ecc_par_cores.h"

void ecc_par_fork_team(void *job, unsigned cores);
void ecc_par_fork_wide_team(void *job, unsigned cores);
void ecc_par_fork_comb(void *job, unsigned cores);
void ecc_par_fork_tau(void *job, unsigned cores);
void ecc_par_fork_inversion(void *job, unsigned cores); /* on 2 or 3 */
void ecc_par_fork_nonce(void *job, void *hashers);      /* on 4, of which 3 are helpers */
void ecc_par_fork_prepared(void *job, unsigned cores);
void ecc_par_fork_verify(void *job);               /* on 4 */
void ecc_par_fork_wide_verify(void *job);          /* on 5 */
void ecc_par_fork_hash(void *job, unsigned cores); /* on 2 to 4 */
void ecc_par_fork_batch(void *job, unsigned cores);
void ecc_par_fork_edwards_comb(void *job, unsigned cores);
void ecc_par_fork_edwards_terms(void *job, unsigned cores);
void ecc_par_fork_edwards_chain(void *job, unsigned cores);
void ecc_par_fork_ed25519_hash(void *job, void *hashers); /* on 4, of which 3 are helpers */

#endif

#endif
