/* The two multiplications of ecc_par_split.h in the forked splits. */
#include "ecc_par_forked.h"

#if ECC_CONF_STUDY
#include "ecc_ladder.h"
#include "ecc_par_invert.h"
#include "ecc_par_mul.h"
#include "ecc_par_study.h"
#include "ecc_par_window_runs.h"
#include "ecc_tau.h"

/* Each of the next three sets job->point to job->k times itself, not yet affine, by one method.
 * In: a forked split. */

static void fork_ladder(ecc_job *job, ecc_par_splitter *s, ecc_par_split split, unsigned cores) {
    const ecc_curve *curve = &job->curve;
    const ecc_par_forked_lists step = ECC_PAR_FORKED(ladder, curve);
    ecc_ladder ladder;
    ecc_either_ladder_begin(curve, &ladder, s->registers, job->k, &job->point);
    ecc_par_forked_open(s, &curve->field, &step, 1, split, cores);
    ecc_par_forked_run(s, NULL, ladder.digits, curve->order_bits);
    ecc_either_ladder_end(curve, &job->point, &ladder, s->registers);
}

static void fork_window(ecc_job *job, ecc_par_splitter *s, ecc_par_split split, unsigned cores) {
    const ecc_curve *curve = &job->curve;
    const ecc_par_forked_lists formulas[] = {ECC_PAR_FORKED(double, curve),
                                             ECC_PAR_FORKED(add_entry, curve)};
    ecc_window_digits windows;
    ecc_par_window_runs runs;
    ecc_window_begin_affine(curve, windows, s->registers, job->k, &job->point);
    const unsigned count = ecc_par_spell_windows(curve, &runs, windows);
    ecc_par_forked_open(s, &curve->field, formulas, 2, split, cores);
    ecc_par_forked_run(s, runs.choices, runs.digits, count);
    ecc_window_end(curve, &job->point, windows, s->registers);
}

static void fork_tau(ecc_job *job, ecc_par_splitter *s, ecc_par_split split, unsigned cores) {
    const ecc_curve *curve = &job->curve;
    const ecc_par_forked_lists step = ECC_PAR_FORKED(tau_window, curve);
    ecc_tau tau;
    ecc_tau_begin(curve, &tau, s->registers, job->k, &job->point);
    ecc_par_forked_open(s, &curve->field, &step, 1, split, cores);
    ecc_par_forked_run(s, NULL, tau.digits + 1, ecc_tau_digit_count(curve) - 1);
    ecc_tau_end(curve, &job->point, &tau, s->registers);
}

ECC_WIPED(ecc_par_do_forked_scalar_mul)
ecc_status ecc_par_do_forked_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                        const uint8_t *scalar, size_t scalar_size,
                                        const uint8_t *point, size_t point_size,
                                        ecc_par_split split, unsigned cores) {
    ecc_job job;
    ecc_par_splitter splitter;
    ECC_TRY(ecc_par_fit_forked(&cores, split));
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, ECC_WHOLE_POINT));
    if (ecc_curve_is_koblitz(&job.curve)) {
        fork_tau(&job, &splitter, split, cores);
    } else if (ecc_curve_is_binary(&job.curve)) {
        fork_ladder(&job, &splitter, split, cores);
    } else {
        fork_window(&job, &splitter, split, cores);
    }
    ecc_par_normalise(&job.curve, &job.point, cores);
    return ecc_multiply_write(&job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_study_forked_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                           const uint8_t *scalar, size_t scalar_size,
                                           const uint8_t *point, size_t point_size,
                                           ecc_par_split split, unsigned cores) {
    ECC_RETURN_WIPED(
        ecc_par_do_forked_scalar_mul, ECC_STACK_TO_MULTIPLY,
        (curve, result, result_size, scalar, scalar_size, point, point_size, split, cores), result,
        result_size);
}

ECC_WIPED(ecc_par_do_forked_ladder)
ecc_status ecc_par_do_forked_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                    const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                    size_t point_size, ecc_par_split split, unsigned cores) {
    ecc_job job;
    ecc_par_splitter splitter;
    ECC_TRY(ecc_par_fit_forked(&cores, split));
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, ECC_WHOLE_POINT));
    fork_ladder(&job, &splitter, split, cores);
    ecc_par_normalise(&job.curve, &job.point, cores);
    return ecc_multiply_write(&job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_study_forked_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                       const uint8_t *scalar, size_t scalar_size,
                                       const uint8_t *point, size_t point_size, ecc_par_split split,
                                       unsigned cores) {
    ECC_RETURN_WIPED(
        ecc_par_do_forked_ladder, ECC_STACK_TO_MULTIPLY,
        (curve, result, result_size, scalar, scalar_size, point, point_size, split, cores), result,
        result_size);
}

#endif
