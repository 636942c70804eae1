/* ecc_study_recode() and ecc_study_follow(). */
#include "ecc_chain.h"

#if ECC_CONF_STUDY
#include "ecc_double_add.h"
#include "ecc_interpret.h"

ecc_status ecc_study_recode(ecc_curve_id curve, ecc_study_chain *chain, const uint8_t *scalar,
                            size_t scalar_size, ecc_study_method method, unsigned group_size) {
    ecc_curve loaded;
    ecc_scalar k;
    ECC_TRY(ecc_check_buffer(chain, sizeof *chain));
    chain->curve = 0;
    ECC_TRY(ecc_open_curve(&loaded, curve));
    if (method < ECC_DOUBLE_ADD_VAR || method > ECC_FIBONACCI_BALANCED_VAR || group_size < 1 ||
        group_size > 3 ||
        (ecc_curve_is_binary(&loaded) && (method > ECC_DOUBLE_ADD_ALWAYS || group_size > 1))) {
        return ECC_ERROR_METHOD;
    }
    ECC_TRY(ecc_read_private_key(&loaded, k, scalar, scalar_size));
    ecc_chain_recode(&loaded, chain, k, method, group_size);
    return ECC_OK;
}

ecc_status ecc_chain_prepare(ecc_job *job, ecc_word *registers, ecc_curve_id id,
                             const uint8_t *result, size_t result_size,
                             const ecc_study_chain *chain, const uint8_t *point,
                             size_t point_size) {
    const ecc_curve *curve = &job->curve;
    ECC_TRY(ecc_open_curve(&job->curve, id));
    ECC_TRY(ecc_check_output(curve, result, result_size, ECC_SIZE_PUBLIC_KEY));
    ECC_TRY(ecc_check_buffer(chain, sizeof *chain));
    if (chain->curve != curve->number) {
        return ECC_ERROR_METHOD;
    }
    ECC_TRY(ecc_read_point_var(curve, &job->point, point, point_size));
    ecc_double_add_begin(curve, registers, &job->point);
    if (chain->starts_doubled) {
        ecc_run_once(&curve->field, ecc_program_double(curve), registers);
        ecc_point_rescale(curve, ECC_REG(X2), ECC_REG(Y2), ECC_REG(Z1));
        ecc_fe_copy(&curve->field, ECC_REG(X3), job->point.x);
        ecc_fe_copy(&curve->field, ECC_REG(Y3), job->point.y);
    }
    return ECC_OK;
}

ecc_status ecc_chain_finish(ecc_job *job, ecc_word *registers, uint8_t *result,
                            const ecc_study_chain *chain) {
    ecc_double_add_end(&job->curve, &job->point, registers);
    ecc_point opposite = job->point;
    ecc_point_negate(&job->curve, &opposite);
    ecc_point_copy_if(&job->curve, &job->point, &opposite, chain->negate);
    return ecc_multiply_finish(job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_study_follow(ecc_curve_id curve, uint8_t *result, size_t result_size,
                            const ecc_study_chain *chain, const uint8_t *point, size_t point_size) {
    ecc_job job;
    ecc_word ECC_ALIGNED registers[ECC_GROUP_REGISTERS * ECC_FE_WORDS];
    ECC_TRY(ecc_conclude(
        ecc_chain_prepare(&job, registers, curve, result, result_size, chain, point, point_size),
        result, result_size));
    for (unsigned i = 0; i < chain->runs; i++) {
        ecc_run_list_once(&job.curve.field, ecc_group_steps(&job.curve, chain->groups[i]),
                          registers, chain->digits + i);
    }
    return ecc_chain_finish(&job, registers, result, chain);
}

#endif
