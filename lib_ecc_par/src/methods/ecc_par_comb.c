#include "ecc_par_comb.h"

#if ECC_USES_COMB && ECC_PAR_TEAM_CORES > 1

typedef struct {
    const ecc_curve *curve;
    const ecc_comb_part *parts;
    const ecc_word *k;
    ecc_scalar *pair;
    unsigned cores;
    ecc_comb_scalar recoded;
    ecc_point *first,
        others[ECC_PAR_TEAM_CORES - 1]; /* the sum of the lead's part, and those of the others */
} comb_job;

/* Sums the part of core `index`. The last core first divides by k, if the job asks for that. */
void ecc_par_comb_task(void *job, unsigned index) {
    comb_job *j = job;
    const ecc_comb_part *part = j->parts + (size_t)2 * index;
    ecc_point *sum = index ? j->others + index - 1 : j->first;
    if (j->pair && index == j->cores - 1) {
        ecc_scalar_divide_pair(j->curve, j->pair, j->k);
    }
    if (part->end) {
        ecc_comb_sum(j->curve, sum, &j->recoded, part);
    } else {
        ecc_point_set_infinity(j->curve, sum);
    }
    ecc_wipe_registers();
}

void ecc_par_mul_comb(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, ecc_secrecy secrecy,
                      ecc_scalar *pair, unsigned cores) {
    comb_job job;
    job.curve = curve;
    /* Each core has two parts: for a plain multiple, and for one whose last core also divides. */
    job.parts =
        ecc_par_comb_parts(curve) + (size_t)2 * ecc_par_table_index(cores, 0) + (pair != NULL);
    job.first = r;
    job.k = k;
    job.pair = pair;
    job.cores = cores;
    ecc_comb_recode(curve, &job.recoded, k, secrecy);
    ecc_par_fork_comb(&job, cores);
    ecc_par_add_up(curve, r, job.others, cores - 1, cores);
}

#else

void ecc_par_comb_task(void *job, unsigned index) { /* ecc_par_tasks.xc names it in any build */
    (void)job;
    (void)index;
}

#endif
