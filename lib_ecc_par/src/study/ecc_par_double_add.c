/* Double-and-add in every split, forked or not. */
#include "ecc_par_forked.h"

#if ECC_CONF_STUDY
#include "ecc_double_add.h"
#include "ecc_par_study.h"

/* Lowers *cores to as many as that split can have now, or refuses a split that does not exist. */
static ecc_status fit_any_split(unsigned *cores, ecc_par_split split) {
    return ecc_par_is_forked(split) ? ecc_par_fit_forked(cores, split)
                                    : ecc_par_fit_split(cores, split);
}

/* Runs the `count` doublings and additions of ecc_double_add_steps_var() on the splitter's
 * registers. Neither formula reads its digit, so the steps stand in for the digits too. */
static void run_steps(ecc_par_splitter *splitter, const ecc_curve *curve, const uint8_t *steps,
                      unsigned count, ecc_par_split split, unsigned cores) {
    if (ecc_par_is_forked(split)) {
        const ecc_par_forked_lists formulas[] = {ECC_PAR_FORKED(double, curve),
                                                 ECC_PAR_FORKED(add_affine, curve)};
        ecc_par_forked_open(splitter, &curve->field, formulas, 2, split, cores);
        ecc_par_forked_run(splitter, steps, steps, count);
    } else {
        const ecc_par_split_scripts formulas[] = {ECC_PAR_SPLITS(double, curve),
                                                  ECC_PAR_SPLITS(add_affine, curve)};
        ecc_par_splitter_open(splitter, &curve->field, formulas, 2, split, cores);
        ecc_par_splitter_run(splitter, steps, steps, count);
        ecc_par_splitter_close(splitter);
    }
}

/* Writes job->k times job->point as the result. In: a prepared job whose k is not 0, and
 * fit_any_split() has passed `split` and `cores`. */
static ecc_status double_add_var(ecc_job *job, uint8_t *result, ecc_par_split split,
                                 unsigned cores) {
    const ecc_curve *curve = &job->curve;
    if (ecc_par_is_shared(cores) || ecc_par_is_forked(split)) {
        ecc_par_splitter splitter;
        uint8_t steps[ECC_DOUBLE_ADD_MAX_STEPS];
        const unsigned count = ecc_double_add_steps_var(steps, job->k);
        ecc_double_add_begin(curve, splitter.registers, &job->point);
        run_steps(&splitter, curve, steps, count, split, cores);
        ecc_double_add_end(curve, &job->point, splitter.registers);
    } else {
        ecc_mul_double_add_var(curve, &job->point, job->k, &job->point);
    }
    return ecc_multiply_finish(job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_study_double_add_var(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                        const uint8_t *scalar, size_t scalar_size,
                                        const uint8_t *point, size_t point_size,
                                        ecc_par_split split, unsigned cores) {
    ecc_job job;
    ECC_TRY(ecc_conclude(fit_any_split(&cores, split), result, result_size));
    ECC_TRY(ecc_conclude(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size,
                                              point, point_size, ECC_WHOLE_POINT),
                         result, result_size));
    return double_add_var(&job, result, split, cores);
}

ecc_status ecc_par_study_any_multiple_var(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                          const uint8_t *scalar, size_t scalar_size,
                                          const uint8_t *point, size_t point_size,
                                          ecc_par_split split, unsigned cores) {
    ecc_job job;
    ECC_TRY(ecc_conclude(fit_any_split(&cores, split), result, result_size));
    ECC_TRY(ecc_conclude(ecc_double_add_prepare_var(&job, curve, result, result_size, scalar,
                                                    scalar_size, point, point_size),
                         result, result_size));
    if (ecc_words_is_zero(job.k, ECC_SCALAR_WORDS)) {
        memset(result, 0, result_size);
        return ECC_OK;
    }
    return double_add_var(&job, result, split, cores);
}

#endif
