/* The ladder and the double-and-add of ecc_study.h. */
#include "ecc_double_add.h"
#include "ecc_ladder.h"

#if ECC_CONF_STUDY
#include "ecc_study.h"

ECC_WIPED(ecc_do_ladder)
ecc_status ecc_do_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                         const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                         size_t point_size) {
    ecc_job job;
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, ECC_WHOLE_POINT));
    ecc_mul_either_ladder(&job.curve, &job.point, job.k, &job.point);
    return ecc_multiply_finish(&job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_study_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                            const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                            size_t point_size) {
    ECC_RETURN_WIPED(ecc_do_ladder, ECC_STACK_TO_MULTIPLY,
                     (curve, result, result_size, scalar, scalar_size, point, point_size), result,
                     result_size);
}

ecc_status ecc_study_double_add_var(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                    const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                    size_t point_size) {
    ecc_job job;
    const ecc_status status = ecc_multiply_prepare(&job, curve, result, result_size, scalar,
                                                   scalar_size, point, point_size, ECC_WHOLE_POINT);
    if (status != ECC_OK) {
        return ecc_conclude(status, result, result_size);
    }
    ecc_mul_double_add_var(&job.curve, &job.point, job.k, &job.point);
    return ecc_multiply_finish(&job, result, ECC_WHOLE_POINT);
}

ecc_status ecc_study_any_multiple_var(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                      const uint8_t *scalar, size_t scalar_size,
                                      const uint8_t *point, size_t point_size) {
    ecc_job job;
    ECC_TRY(ecc_conclude(ecc_double_add_prepare_var(&job, curve, result, result_size, scalar,
                                                    scalar_size, point, point_size),
                         result, result_size));
    if (ecc_words_is_zero(job.k, ECC_SCALAR_WORDS)) {
        memset(result, 0, result_size);
        return ECC_OK;
    }
    ecc_mul_double_add_var(&job.curve, &job.point, job.k, &job.point);
    return ecc_multiply_finish(&job, result, ECC_WHOLE_POINT);
}

#endif
