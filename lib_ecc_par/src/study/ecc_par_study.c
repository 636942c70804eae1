/* The functions of ecc_par_study.h. */
#include "ecc_par_mul.h"

#if ECC_CONF_STUDY
#include "ecc_par_splitter.h"
#include "ecc_protocol.h"
#include "ecc_tau.h"

typedef struct {
    ecc_job job;
    ecc_par_splitter splitter;
    ecc_word registers[ECC_PAR_REGISTERS * ECC_FE_WORDS];
} study;

static ecc_status prepare(study *s, ecc_curve_id curve, uint8_t *result, size_t result_size,
                          const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                          size_t point_size, ecc_par_split split, unsigned cores) {
    ecc_status status = ECC_ERROR_CORES;
    if (cores > 0 && split >= ECC_SPLIT_COLUMNS && split <= ECC_SPLIT_SCHEDULED) {
        status = ecc_multiply_prepare(&s->job, curve, result, result_size, scalar, scalar_size,
                                      point, point_size, ECC_WHOLE_POINT);
    }
    if (status == ECC_OK) {
        ecc_par_splitter_init(&s->splitter, &s->job.curve.field, s->registers, split,
                              ecc_par_cap(cores));
    }
    return ecc_conclude(status, result, result_size);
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

typedef struct {
    ecc_par_team team;
    ecc_par_formula doubling, addition;
    const ecc_word *k;
    unsigned bits, cores;
} double_add_job;

/* The next formula is not known in advance, so the two cannot overlap: all meet at core 0. */
static void follow_and_meet(const double_add_job *j, unsigned index,
                            const ecc_par_formula *formula) {
    const ecc_par_link *links = j->team.links[index];
    const uint8_t unused = 0;
    ecc_par_team_follow(&j->team, index, formula->schedule, &unused, 1);
    if (index > 0) {
        ecc_par_signal(links[0]);
        ecc_par_wait(links[0]);
        return;
    }
    for (unsigned peer = 1; peer < j->cores; peer++) {
        ecc_par_wait(links[peer]);
    }
    for (unsigned peer = 1; peer < j->cores; peer++) {
        ecc_par_signal(links[peer]);
    }
}

void ecc_par_double_add_task(void *job, unsigned index) {
    const double_add_job *j = job;
    for (unsigned bit = j->bits; bit-- > 0;) {
        follow_and_meet(j, index, &j->doubling);
        if (ecc_words_bit(j->k, bit)) {
            follow_and_meet(j, index, &j->addition);
        }
    }
}

static void schedule_double_add(double_add_job *j, study *s) {
    const ecc_par_schedule *a = j->doubling.schedule, *b = j->addition.schedule;
    uint32_t pairs = a->pairs | b->pairs;
    j->cores = a->cores > b->cores ? a->cores : b->cores;
    for (unsigned peer = 1; peer < j->cores; peer++) {
        pairs |= (uint32_t)1 << peer * (peer - 1) / 2;
    }
    ecc_par_team_open(&j->team, &s->job.curve.field, s->registers, pairs);
    ecc_par_fork_double_add(j, j->cores);
    ecc_par_team_close(&j->team);
}

static void split_double_add_var(study *s) {
    const ecc_curve *curve = &s->job.curve;
    double_add_job j;
    j.doubling = (ecc_par_formula)ECC_PAR_FORMULA(double, curve, s->splitter.cores);
    j.addition = (ecc_par_formula)ECC_PAR_FORMULA(add_affine, curve, s->splitter.cores);
    j.k = s->job.k;
    j.bits = ecc_double_add_begin_var(curve, s->registers, j.k, &s->job.point);
    if (s->splitter.split == ECC_SPLIT_SCHEDULED) {
        schedule_double_add(&j, s);
    } else {
        for (unsigned bit = j.bits; bit-- > 0;) {
            ecc_par_splitter_run(&s->splitter, &j.doubling, 0);
            if (ecc_words_bit(j.k, bit)) {
                ecc_par_splitter_run(&s->splitter, &j.addition, 0);
            }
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
    if (ecc_par_is_shared(cores)) {
        split_double_add_var(&s);
    } else {
        ecc_mul_double_add_var(&s.job.curve, &s.job.point, s.job.k, &s.job.point);
    }
    return ecc_multiply_finish(&s.job, result, ECC_WHOLE_POINT);
}

#endif
