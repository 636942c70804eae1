/* Verification with a prepared key on several cores. Each takes a part of the two combs. */
#include "ecc_par.h"
#include "ecc_par_factors.h"
#include "ecc_par_mul.h"

typedef struct {
    ecc_point parts[ECC_PAR_TEAM_CORES];
    ecc_key_comb_sum sum;
    unsigned cores;
} prepared_job;

/* Sums the part of core `index`. */
void ecc_par_prepared_task(void *job, unsigned index) {
    prepared_job *j = job;
    ecc_key_comb_part_var(&j->sum, j->parts + index, index, j->cores);
}

ecc_status ecc_par_verify_prepared(ecc_curve_id curve, const uint8_t *prepared,
                                   size_t prepared_size, const uint8_t *digest, size_t digest_size,
                                   const uint8_t *signature, size_t signature_size,
                                   unsigned cores) {
    ecc_verifying verifying;
    ecc_point *total = &verifying.job.point;
    prepared_job job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    if (!ecc_par_is_shared(cores)) {
        return ecc_verify_prepared(curve, prepared, prepared_size, digest, digest_size, signature,
                                   signature_size);
    }
    ECC_TRY(ecc_verify_read_prepared_var(&verifying, curve, prepared, prepared_size, digest,
                                         digest_size, signature, signature_size));
    ecc_par_find_factors(&verifying, cores);
    ecc_key_comb_begin(&job.sum, &verifying.job.curve, prepared + ECC_PREPARED_TAG_SIZE,
                       verifying.factors);
    job.cores = cores;
    ecc_par_fork_prepared(&job, cores);
    if (ECC_USES_COMB) {
        *total = job.parts[--job.cores];
    } else {
        ecc_par_mul_generator(job.sum.curve, total, verifying.factors[ECC_OF_GENERATOR],
                              ECC_PUBLIC_VAR, NULL, cores);
    }
    ecc_par_add_up(job.sum.curve, total, job.parts, job.cores, cores);
    return ecc_verify_finish_var(&verifying);
}
