#include "ecc_par_edwards.h"

#if ECC_USES_CURVE25519

typedef struct {
    ecc_edwards_point parts[ECC_PAR_TEAM_CORES];
    ecc_edwards_teeth k;
    unsigned cores;
} comb_job;

/* Sums part `index` of the comb. */
void ecc_par_edwards_comb_task(void *job, unsigned index) {
    comb_job *j = job;
    ecc_edwards_comb_part(j->parts + index, &j->k, index, j->cores);
    ecc_wipe_registers();
}

void ecc_par_edwards_mul_base(ecc_edwards_point *r, const ecc_scalar k, unsigned cores) {
    comb_job job;
    job.cores = ecc_par_at_most(cores, ECC_PAR_TEAM_CORES);
    ecc_edwards_recode(&job.k, k, ECC_SECRET);
    ecc_par_fork_edwards_comb(&job, job.cores);
    *r = job.parts[0];
    for (unsigned i = 1; i < job.cores; i++) {
        ecc_edwards_add_to(r, job.parts + i);
    }
}

#endif
