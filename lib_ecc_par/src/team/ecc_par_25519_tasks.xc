/* The `par` of X25519 and Ed25519. Their teams use that of ecc_par_tasks.xc. */
#include "ecc_par_fork.h"
#include "ecc_par_tasks.h"

#if ECC_USES_CURVE25519

void ecc_par_fork_edwards_comb(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_edwards_comb_task)
}

void ecc_par_fork_edwards_terms(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_edwards_terms_task)
}

#endif
