/* The functions of ecc_par_split.h. */
#include "ecc_ladder.h"
#include "ecc_par_invert.h"
#include "ecc_par_mul.h"
#include "ecc_par_splitter.h"
#include "ecc_par_window_runs.h"
#include "ecc_tau.h"

/* Sets job->point to job->k times itself, not yet affine, by the curve's ladder in that split.
 * In: ecc_par_fit_split() has passed `split` and `cores`, and ecc_par_is_shared(cores). */
static void split_ladder(ecc_job *job, ecc_par_splitter *s, ecc_par_split split, unsigned cores) {
    const ecc_curve *curve = &job->curve;
    const ecc_par_split_scripts step = ECC_PAR_SPLITS(ladder, curve);
    ecc_ladder ladder;
    ecc_either_ladder_begin(curve, &ladder, s->registers, job->k, &job->point);
    ecc_par_splitter_open(s, &curve->field, &step, 1, split, cores);
    ecc_par_splitter_run(s, NULL, ladder.digits, curve->order_bits);
    ecc_par_splitter_close(s);
    ecc_either_ladder_end(curve, &job->point, &ladder, s->registers);
}

/* Sets job->point to job->k times itself, not yet affine, by windows of four bits.
 * In: a prime curve, ecc_par_is_shared(cores), and a valid split other than the scheduled one. */
static void split_window(ecc_job *job, ecc_par_splitter *s, ecc_par_split split, unsigned cores) {
    const ecc_curve *curve = &job->curve;
    const ecc_par_split_scripts formulas[] = {ECC_PAR_SPLITS_WITH(NULL, double, curve),
                                              ECC_PAR_SPLITS_WITH(NULL, add_entry, curve)};
    ecc_window_digits windows;
    ecc_par_window_runs runs;
    ecc_window_begin_affine(curve, windows, s->registers, job->k, &job->point);
    const unsigned count = ecc_par_spell_windows(curve, &runs, windows);
    ecc_par_splitter_open(s, &curve->field, formulas, 2, split, cores);
    ecc_par_splitter_run(s, runs.choices, runs.digits, count);
    ecc_par_splitter_close(s);
    ecc_window_end(curve, &job->point, windows, s->registers);
}

/* Sets job->point to job->k times itself, not yet affine, by windows of powers of tau.
 * In: a Koblitz curve, ecc_par_is_shared(cores), and a valid split other than the scheduled one. */
static void split_tau(ecc_job *job, ecc_par_splitter *s, ecc_par_split split, unsigned cores) {
    const ecc_curve *curve = &job->curve;
    const ecc_par_split_scripts step = ECC_PAR_SPLITS_WITH(NULL, tau_window, curve);
    ecc_tau tau;
    ecc_tau_begin(curve, &tau, s->registers, job->k, &job->point);
    ecc_par_splitter_open(s, &curve->field, &step, 1, split, cores);
    ecc_par_splitter_run(s, NULL, tau.digits + 1, ecc_tau_digit_count(curve) - 1);
    ecc_par_splitter_close(s);
    ecc_tau_end(curve, &job->point, &tau, s->registers);
}

ECC_WIPED(ecc_par_do_split_scalar_mul)
ecc_status ecc_par_do_split_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                       const uint8_t *scalar, size_t scalar_size,
                                       const uint8_t *point, size_t point_size, ecc_par_split split,
                                       unsigned cores) {
    ecc_job job;
    ecc_par_splitter splitter;
    ECC_TRY(ecc_par_fit_split(&cores, split));
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, ECC_WHOLE_POINT));
    if (!ecc_par_is_shared(cores) || split == ECC_SPLIT_SCHEDULED) {
        ecc_par_mul(&job.curve, &job.point, job.k, &job.point, cores);
    } else if (ecc_curve_is_koblitz(&job.curve)) {
        split_tau(&job, &splitter, split, cores);
    } else if (ecc_curve_is_binary(&job.curve)) {
        split_ladder(&job, &splitter, split, cores);
    } else {
        split_window(&job, &splitter, split, cores);
    }
    ecc_par_normalise(&job.curve, &job.point, cores);
    return ecc_multiply_write(&job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_split_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                    const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                    size_t point_size, ecc_par_split split, unsigned cores) {
    ECC_RETURN_WIPED(
        ecc_par_do_split_scalar_mul, ECC_STACK_TO_MULTIPLY,
        (curve, result, result_size, scalar, scalar_size, point, point_size, split, cores), result,
        result_size);
}

ECC_WIPED(ecc_par_do_split_ladder)
ecc_status ecc_par_do_split_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                   const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                   size_t point_size, ecc_par_split split, unsigned cores) {
    ecc_job job;
    ecc_par_splitter splitter;
    ECC_TRY(ecc_par_fit_split(&cores, split));
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, ECC_WHOLE_POINT));
    if (ecc_par_is_shared(cores)) {
        split_ladder(&job, &splitter, split, cores);
    } else {
        ecc_mul_either_ladder(&job.curve, &job.point, job.k, &job.point);
    }
    ecc_par_normalise(&job.curve, &job.point, cores);
    return ecc_multiply_write(&job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_split_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                size_t point_size, ecc_par_split split, unsigned cores) {
    ECC_RETURN_WIPED(
        ecc_par_do_split_ladder, ECC_STACK_TO_MULTIPLY,
        (curve, result, result_size, scalar, scalar_size, point, point_size, split, cores), result,
        result_size);
}
