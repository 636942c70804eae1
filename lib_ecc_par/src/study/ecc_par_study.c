/* The functions of ecc_par_study.h that take a split. */
#include "ecc_par_mul.h"

#if ECC_CONF_STUDY
#include "ecc_double_add.h"
#include "ecc_par_relay.h"
#include "ecc_par_splitter.h"
#include "ecc_tau.h"

typedef struct {
    ecc_job job;
    ecc_par_splitter splitter;
    ecc_word registers[ECC_PAR_REGISTERS * ECC_FE_WORDS];
} study;

/* `status` is that of the job's preparation. */
static ecc_status share(study *s, ecc_status status, uint8_t *result, size_t result_size,
                        ecc_par_split split, unsigned cores) {
    if (cores == 0 || split < ECC_SPLIT_COLUMNS || split > ECC_SPLIT_SCHEDULED) {
        status = ECC_ERROR_CORES;
    }
    if (status == ECC_OK) {
        ecc_par_splitter_init(&s->splitter, &s->job.curve.field, s->registers, split,
                              ecc_par_cap(cores));
    }
    return ecc_conclude(status, result, result_size);
}

static ecc_status prepare(study *s, ecc_curve_id curve, uint8_t *result, size_t result_size,
                          const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                          size_t point_size, ecc_par_split split, unsigned cores) {
    const ecc_status status = ecc_multiply_prepare(&s->job, curve, result, result_size, scalar,
                                                   scalar_size, point, point_size, ECC_WHOLE_POINT);
    return share(s, status, result, result_size, split, cores);
}

static void split_ladder(study *s) {
    const ecc_curve *curve = &s->job.curve;
    const ecc_par_formula step = {ecc_program_ladder(curve), ecc_par_stages_ladder(curve), NULL};
    ecc_ladder ladder;
    ecc_ladder_begin(curve, &ladder, s->registers, s->job.k, &s->job.point);
    for (unsigned i = 0; i < curve->order_bits; i++) {
        ecc_par_splitter_run(&s->splitter, &step, ladder.digits[i]);
    }
    ecc_ladder_end(curve, &s->job.point, &ladder, s->registers);
}

static void split_window(study *s) {
    const ecc_curve *curve = &s->job.curve;
    const ecc_par_formula step = {ecc_program_window(curve), ecc_par_stages_window(curve), NULL};
    ecc_window_digits digits;
    ecc_window_begin(curve, digits, s->registers, s->job.k, &s->job.point);
    for (unsigned i = ecc_window_count(curve) - 2; i > 0; i--) {
        ecc_par_splitter_run(&s->splitter, &step, digits[i]);
    }
    ecc_window_end(curve, &s->job.point, digits, s->registers);
}

static void split_tau(study *s) {
    const ecc_curve *curve = &s->job.curve;
    const ecc_par_formula step = {ecc_program_tau_window(curve), ecc_par_stages_tau_window(curve),
                                  NULL};
    ecc_tau tau;
    ecc_tau_begin(curve, &tau, s->registers, s->job.k, &s->job.point);
    while (ecc_tau_next_addition(curve, &tau, s->registers)) {
        ecc_run_once(&curve->field, ecc_program_lambda_add(curve), s->registers);
    }
    for (unsigned i = 1; i < ecc_tau_digit_count(curve); i++) {
        ecc_par_splitter_run(&s->splitter, &step, tau.digits[i]);
    }
    ecc_tau_end(curve, &s->job.point, &tau, s->registers);
}

static void split_double_add_var(study *s) {
    const ecc_curve *curve = &s->job.curve;
    const unsigned cores = s->splitter.cores;
    if (!ecc_par_is_shared(cores)) {
        ecc_mul_double_add_var(curve, &s->job.point, s->job.k, &s->job.point);
        return;
    }
    const ecc_par_formula formulas[] = {ECC_PAR_FORMULA(double, curve, cores),
                                        ECC_PAR_FORMULA(add_affine, curve, cores)};
    uint8_t steps[ECC_DOUBLE_ADD_MAX_STEPS];
    const unsigned count = ecc_double_add_steps_var(steps, s->job.k);
    ecc_double_add_begin(curve, s->registers, &s->job.point);
    if (s->splitter.split == ECC_SPLIT_SCHEDULED) {
        const ecc_par_schedule *const schedules[] = {formulas[0].schedule, formulas[1].schedule};
        ecc_par_relay(&curve->field, s->registers, schedules, 2, steps, steps, count);
    } else {
        for (unsigned i = 0; i < count; i++) {
            ecc_par_splitter_run(&s->splitter, formulas + steps[i], 0);
        }
    }
    ecc_double_add_end(curve, &s->job.point, s->registers);
}

ecc_status ecc_par_study_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                    const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                    size_t point_size, ecc_par_split split, unsigned cores) {
    study s;
    ECC_TRY(prepare(&s, curve, result, result_size, scalar, scalar_size, point, point_size, split,
                    cores));
    if (!ecc_par_is_shared(cores) || split == ECC_SPLIT_SCHEDULED) {
        ecc_par_mul(&s.job.curve, &s.job.point, s.job.k, &s.job.point, cores);
    } else if (ecc_curve_is_koblitz(&s.job.curve)) {
        split_tau(&s);
    } else if (ecc_curve_is_binary(&s.job.curve)) {
        split_ladder(&s);
    } else {
        split_window(&s);
    }
    return ecc_multiply_finish(&s.job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_study_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                size_t point_size, ecc_par_split split, unsigned cores) {
    study s;
    ECC_TRY(prepare(&s, curve, result, result_size, scalar, scalar_size, point, point_size, split,
                    cores));
    if (!ecc_par_is_shared(cores)) {
        ecc_mul_ladder(&s.job.curve, &s.job.point, s.job.k, &s.job.point);
    } else if (split == ECC_SPLIT_SCHEDULED) {
        ecc_par_mul_ladder(&s.job.curve, &s.job.point, s.job.k, &s.job.point, s.splitter.cores);
    } else {
        split_ladder(&s);
    }
    return ecc_multiply_finish(&s.job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_study_double_add_var(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                        const uint8_t *scalar, size_t scalar_size,
                                        const uint8_t *point, size_t point_size,
                                        ecc_par_split split, unsigned cores) {
    study s;
    ECC_TRY(prepare(&s, curve, result, result_size, scalar, scalar_size, point, point_size, split,
                    cores));
    split_double_add_var(&s);
    return ecc_multiply_finish(&s.job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_par_study_any_multiple_var(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                          const uint8_t *scalar, size_t scalar_size,
                                          const uint8_t *point, size_t point_size,
                                          ecc_par_split split, unsigned cores) {
    study s;
    const ecc_status status = ecc_double_add_prepare_var(&s.job, curve, result, result_size, scalar,
                                                         scalar_size, point, point_size);
    ECC_TRY(share(&s, status, result, result_size, split, cores));
    if (ecc_words_is_zero(s.job.k, ECC_SCALAR_WORDS)) {
        memset(result, 0, result_size);
        return ECC_OK;
    }
    split_double_add_var(&s);
    return ecc_multiply_finish(&s.job, result, ECC_WHOLE_POINT);
}

#endif
