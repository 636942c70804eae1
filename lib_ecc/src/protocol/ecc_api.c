/* The functions of ecc.h that multiply points or read secrets. */
#include "ecc_protocol.h"

ECC_WIPED(ecc_do_generate_key)
ecc_status ecc_do_generate_key(ecc_curve_id curve, uint8_t *private_key, size_t private_key_size,
                               uint8_t *public_key, size_t public_key_size, const uint8_t *entropy,
                               size_t entropy_size) {
    ecc_job job;
    ECC_TRY(ecc_generate_prepare(&job, curve, private_key, private_key_size, public_key,
                                 public_key_size, entropy, entropy_size));
    ecc_mul_generator(&job.curve, &job.point, job.k, ECC_SECRET);
    return ecc_multiply_finish(&job, public_key, ECC_WHOLE_POINT);
}

ecc_status ecc_generate_key(ecc_curve_id curve, uint8_t *private_key, size_t private_key_size,
                            uint8_t *public_key, size_t public_key_size, const uint8_t *entropy,
                            size_t entropy_size) {
    const ecc_status status = ecc_do_generate_key(curve, private_key, private_key_size, public_key,
                                                  public_key_size, entropy, entropy_size);
    ECC_WIPE_AFTER(ecc_do_generate_key, ECC_STACK_TO_MULTIPLY_G);
    return ecc_conclude(ecc_conclude(status, private_key, private_key_size), public_key,
                        public_key_size);
}

ECC_WIPED(ecc_do_public_key)
ecc_status ecc_do_public_key(ecc_curve_id curve, uint8_t *public_key, size_t public_key_size,
                             const uint8_t *private_key, size_t private_key_size) {
    ecc_job job;
    ECC_TRY(ecc_public_prepare(&job, curve, public_key, public_key_size, private_key,
                               private_key_size));
    ecc_mul_generator(&job.curve, &job.point, job.k, ECC_SECRET);
    return ecc_multiply_finish(&job, public_key, ECC_WHOLE_POINT);
}

ecc_status ecc_public_key(ecc_curve_id curve, uint8_t *public_key, size_t public_key_size,
                          const uint8_t *private_key, size_t private_key_size) {
    ECC_RETURN_WIPED(ecc_do_public_key, ECC_STACK_TO_MULTIPLY_G,
                     (curve, public_key, public_key_size, private_key, private_key_size),
                     public_key, public_key_size);
}

ECC_WIPED(ecc_do_check_private_key)
ecc_status ecc_do_check_private_key(ecc_curve_id id, const uint8_t *key, size_t size) {
    ecc_curve curve;
    ecc_scalar k;
    ECC_TRY(ecc_open_curve(&curve, id));
    return ecc_read_private_key(&curve, k, key, size);
}

ecc_status ecc_check_private_key(ecc_curve_id curve, const uint8_t *private_key,
                                 size_t private_key_size) {
    ECC_RETURN_WIPED(ecc_do_check_private_key, ECC_STACK_TO_READ_A_SCALAR,
                     (curve, private_key, private_key_size), NULL, 0);
}

/* Whether `wide` is blank, and whether the result is 0, are declassified. */
ECC_WIPED(ecc_do_reduce_scalar)
ecc_status ecc_do_reduce_scalar(ecc_curve_id id, uint8_t *scalar, size_t scalar_size,
                                const uint8_t *wide, size_t wide_size) {
    ecc_curve curve;
    ecc_scalar k;
    ECC_TRY(ecc_open_curve(&curve, id));
    ECC_TRY(ecc_check_output(&curve, scalar, scalar_size, ECC_SIZE_PRIVATE_KEY));
    ECC_TRY(ecc_check_buffer(wide, wide_size));
    if (wide_size < ecc_curve_size(&curve, ECC_SIZE_ENTROPY) ||
        ecc_declassify(ecc_is_blank(wide, wide_size))) {
        return ECC_ERROR_ENTROPY;
    }
    ecc_scalar_from_long_bytes(&curve, k, wide, wide_size, 0);
    ecc_words_to_bytes(scalar, scalar_size, k);
    return ecc_declassify(ecc_scalar_is_valid(&curve, k)) ? ECC_OK : ECC_ERROR_KEY_RANGE;
}

ecc_status ecc_reduce_scalar(ecc_curve_id curve, uint8_t *scalar, size_t scalar_size,
                             const uint8_t *wide, size_t wide_size) {
    ECC_RETURN_WIPED(ecc_do_reduce_scalar, ECC_STACK_TO_MULTIPLY_G,
                     (curve, scalar, scalar_size, wide, wide_size), scalar, scalar_size);
}

ECC_WIPED(ecc_do_multiply)
ecc_status ecc_do_multiply(ecc_curve_id curve, uint8_t *result, size_t result_size,
                           const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                           size_t point_size, ecc_result_kind kind) {
    ecc_job job;
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, kind));
    ecc_mul(&job.curve, &job.point, job.k, &job.point);
    return ecc_multiply_finish(&job, result, kind);
}

/* Does the whole of ecc_ecdh(), ecc_ecdh_cofactor() or ecc_scalar_mul(), as `kind` says, and then
 * wipes the stack. */
static ecc_status multiply(ecc_curve_id curve, uint8_t *result, size_t result_size,
                           const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                           size_t point_size, ecc_result_kind kind) {
    ECC_RETURN_WIPED(ecc_do_multiply, ECC_STACK_TO_MULTIPLY,
                     (curve, result, result_size, scalar, scalar_size, point, point_size, kind),
                     result, result_size);
}

ecc_status ecc_ecdh(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                    const uint8_t *private_key, size_t private_key_size, const uint8_t *peer,
                    size_t peer_size) {
    return multiply(curve, secret, secret_size, private_key, private_key_size, peer, peer_size,
                    ECC_X_ALONE);
}

ecc_status ecc_ecdh_cofactor(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                             const uint8_t *private_key, size_t private_key_size,
                             const uint8_t *peer, size_t peer_size) {
    return multiply(curve, secret, secret_size, private_key, private_key_size, peer, peer_size,
                    ECC_X_WITH_COFACTOR);
}

ecc_status ecc_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                          const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                          size_t point_size) {
    return multiply(curve, result, result_size, scalar, scalar_size, point, point_size,
                    ECC_WHOLE_POINT);
}

ECC_WIPED(ecc_do_sign)
ecc_status ecc_do_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                       const uint8_t *private_key, size_t private_key_size, const uint8_t *digest,
                       size_t digest_size, ecc_hash_id hash, const uint8_t *extra,
                       size_t extra_size) {
    ecc_signing signing;
    ECC_TRY(ecc_sign_prepare(&signing, curve, signature, signature_size, private_key,
                             private_key_size, digest, digest_size, hash, extra, extra_size));
    ecc_job *job = &signing.job;
    do {
        ecc_sign_find_nonce(&signing, ECC_NO_HELPER);
        ecc_mul_generator(&job->curve, &job->point, job->k, ECC_SECRET);
        ecc_point_normalise(&job->curve, &job->point);
        ECC_TRY(ecc_check_multiple(job));
        ecc_scalar_divide_pair(&job->curve, signing.pair, job->k);
    } while (!ecc_sign_finish(&signing, signature));
    return ECC_OK;
}

ecc_status ecc_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                    const uint8_t *private_key, size_t private_key_size, const uint8_t *digest,
                    size_t digest_size, ecc_hash_id hash, const uint8_t *extra, size_t extra_size) {
    ECC_RETURN_WIPED(ecc_do_sign, ECC_STACK_TO_MAC_AND_MULTIPLY_G,
                     (curve, signature, signature_size, private_key, private_key_size, digest,
                      digest_size, hash, extra, extra_size),
                     signature, signature_size);
}

ecc_status ecc_verify(ecc_curve_id curve, const uint8_t *public_key, size_t public_key_size,
                      const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                      size_t signature_size) {
    ecc_verifying verifying;
    ecc_job *job = &verifying.job;
    ECC_TRY(ecc_verify_prepare_var(&verifying, curve, public_key, public_key_size, digest,
                                   digest_size, signature, signature_size));
    ecc_verify_find_factors_var(&verifying);
    ecc_mul_sum_var(&job->curve, &job->point, verifying.factors[ECC_OF_KEY], &job->point,
                    verifying.factors[ECC_OF_GENERATOR]);
    return ecc_verify_finish_var(&verifying);
}
