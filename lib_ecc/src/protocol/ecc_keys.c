/* The prepare and finish steps of key generation, ECDH and plain scalar multiplication. */
#include "ecc_protocol.h"

ecc_status ecc_generate_prepare(ecc_job *job, ecc_curve_id curve, uint8_t *private_key,
                                size_t private_key_size, const uint8_t *public_key,
                                size_t public_key_size, const uint8_t *entropy,
                                size_t entropy_size) {
    ECC_TRY(ecc_open_curve(&job->curve, curve));
    ECC_TRY(ecc_check_output(&job->curve, private_key, private_key_size, ECC_SIZE_PRIVATE_KEY));
    ECC_TRY(ecc_check_output(&job->curve, public_key, public_key_size, ECC_SIZE_PUBLIC_KEY));
    ECC_TRY(ecc_check_buffer(entropy, entropy_size));
    if (entropy_size < ecc_curve_size(&job->curve, ECC_SIZE_ENTROPY) ||
        ecc_declassify(ecc_is_blank(entropy, entropy_size))) {
        return ECC_ERROR_ENTROPY;
    }
    ecc_scalar one;
    ecc_words_set(one, 1, ECC_SCALAR_WORDS);
    ecc_scalar_from_long_bytes(&job->curve, job->k, entropy, entropy_size, 1);
    (void)ecc_words_add(job->k, job->k, one, ECC_SCALAR_WORDS);
    ecc_words_to_bytes(private_key, private_key_size, job->k);
    return ECC_OK;
}

ecc_status ecc_public_prepare(ecc_job *job, ecc_curve_id curve, const uint8_t *public_key,
                              size_t public_key_size, const uint8_t *private_key,
                              size_t private_key_size) {
    ECC_TRY(ecc_open_curve(&job->curve, curve));
    ECC_TRY(ecc_check_output(&job->curve, public_key, public_key_size, ECC_SIZE_PUBLIC_KEY));
    return ecc_read_private_key(&job->curve, job->k, private_key, private_key_size);
}

ecc_status ecc_multiply_prepare(ecc_job *job, ecc_curve_id curve, const uint8_t *result,
                                size_t result_size, const uint8_t *scalar, size_t scalar_size,
                                const uint8_t *point, size_t point_size, ecc_result_kind kind) {
    const ecc_size_id form = kind == ECC_WHOLE_POINT ? ECC_SIZE_PUBLIC_KEY : ECC_SIZE_SHARED_SECRET;
    ECC_TRY(ecc_open_curve(&job->curve, curve));
    ECC_TRY(ecc_check_output(&job->curve, result, result_size, form));
    ECC_TRY(ecc_read_private_key(&job->curve, job->k, scalar, scalar_size));
    ECC_TRY(ecc_read_point_var(&job->curve, &job->point, point, point_size));
    /* The point has order n, so the cofactor, a power of two, can go into the scalar. */
    for (unsigned factor = 1; kind == ECC_X_WITH_COFACTOR && factor < job->curve.cofactor;
         factor *= 2) {
        ecc_scalar_add(&job->curve, job->k, job->k, job->k);
    }
    return ECC_OK;
}

__attribute__((noinline)) ecc_status ecc_check_multiple(const ecc_job *job) {
    const ecc_word is_on_curve = (ecc_word)ecc_point_is_on_curve(&job->curve, &job->point);
    return ecc_declassify(is_on_curve) ? ECC_OK : ECC_ERROR_FAULT;
}

ecc_status ecc_multiply_write(const ecc_job *job, uint8_t *result, ecc_result_kind kind) {
    ECC_TRY(ecc_check_multiple(job));
    if (kind == ECC_WHOLE_POINT) {
        ecc_write_point(&job->curve, result, &job->point);
    } else {
        ecc_fe_to_bytes(&job->curve.field, result, job->point.x);
    }
    return ECC_OK;
}

/* The product of a point of order n and a scalar in [1, n - 1] is never infinity. */
ecc_status ecc_multiply_finish(ecc_job *job, uint8_t *result, ecc_result_kind kind) {
    ecc_point_normalise(&job->curve, &job->point);
    return ecc_multiply_write(job, result, kind);
}
