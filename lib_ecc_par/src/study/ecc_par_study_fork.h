/* The study's jobs, in the manner of ecc_par_fork.h. In: 1 <= cores <= the maximum. */
#ifndef ECC_PAR_STUDY_FORK_H
#define ECC_PAR_STUDY_FORK_H

#include "ecc_par_fork.h"

#ifdef __XC__
extern "C" {
#endif

void ecc_par_share_task(void *job, unsigned index);
void ecc_par_stage_task(void *job, unsigned index);
void ecc_par_chain_task(void *job, unsigned index);
void ecc_par_gf163_task(void *job, unsigned index);

#ifdef __XC__
}
#else

void ecc_par_fork_share(void *job, unsigned cores);
void ecc_par_fork_stage(void *job, unsigned cores);
void ecc_par_fork_chain(void *job, unsigned cores);
void ecc_par_fork_gf163(void *job, unsigned cores);

#endif

#endif
