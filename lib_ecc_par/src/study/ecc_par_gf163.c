#include "ecc_par_study_fork.h"
#include "ecc_par_team.h"

#if ECC_CONF_STUDY
#include "ecc_par_gf163.h"
#include "ecc_par_study.h"

void ecc_par_gf163_share(ecc_par_gf163 *shared, unsigned cores) {
    shared->cores = cores;
    for (unsigned index = 0; index <= shared->cores; index++) {
        shared->bounds[index] =
            (uint8_t)ecc_par_first_column(shared->job.words, index, shared->cores);
    }
}

void ecc_par_gf163_task(void *job, unsigned index) {
    ecc_par_gf163 *s = job;
    s->carries[index] = ecc_gf163_columns(&s->job, s->bounds[index], s->bounds[index + 1]);
}

void ecc_par_gf163_finish(ecc_par_gf163 *shared) {
    for (unsigned i = 1; i < shared->cores; i++) {
        ecc_gf163_merge(&shared->job, shared->bounds[i], shared->carries[i - 1]);
    }
    ecc_gf163_fast_reduce(&shared->job);
}

void ecc_par_gf163_multiply(ecc_par_gf163 *shared) {
    ecc_par_fork_gf163(shared, shared->cores);
    ecc_par_gf163_finish(shared);
}

ecc_status ecc_par_study_gf163_product(uint8_t *result, size_t result_size, const uint8_t *a,
                                       size_t a_size, const uint8_t *b, size_t b_size,
                                       ecc_study_product method, unsigned cores) {
    ecc_par_gf163 shared;
    const ecc_status status =
        ecc_par_fit_cores(&cores, ECC_PAR_LINKS_TO_LEAD) != ECC_OK ? ECC_ERROR_CORES
        : method == ECC_COMB_VAR
            ? ECC_ERROR_METHOD
            : ecc_gf163_prepare(&shared.job, result, result_size, a, a_size, b, b_size, method);
    if (status == ECC_OK) {
        ecc_par_gf163_share(&shared, cores);
        ecc_par_gf163_multiply(&shared);
        ecc_gf163_write(&shared.job, result);
    }
    return ecc_conclude(status, result, result_size);
}

#endif
