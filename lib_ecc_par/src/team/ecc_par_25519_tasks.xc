/* The `par` of X25519 and Ed25519. Their teams use that of ecc_par_tasks.xc. */
#include "ecc_par_fork.h"
#include "ecc_par_tasks.h"

#if ECC_USES_CURVE25519

void ecc_par_fork_edwards_comb(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_edwards_comb_task)
}

#endif

#if ECC_CONF_ED25519

void ecc_par_fork_edwards_terms(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_edwards_terms_task)
}

void ecc_par_fork_edwards_chain(void * unsafe job, unsigned cores) {
    FORK_TO_FILL(ecc_par_edwards_chain_task)
}

#if ECC_PAR_CONF_MAX_CORES >= 4
void ecc_par_fork_ed25519_hash(void * unsafe job, void * unsafe hashers) {
    FORK_WITH_HELPERS(ecc_par_ed25519_hash_task)
}
#endif

#endif
