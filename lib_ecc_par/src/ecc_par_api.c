/* The functions of ecc_par.h: lib_ecc's prepare and finish steps, with several cores between. */
#include "ecc_par.h"
#include "ecc_par_mul.h"
#include "ecc_protocol.h"

static ecc_status check_cores(unsigned cores) {
    return cores ? ECC_OK : ECC_ERROR_CORES;
}

ECC_WIPED ecc_status ecc_par_do_generate_key(ecc_curve_id curve, uint8_t *private_key,
                                             size_t private_key_size, uint8_t *public_key,
                                             size_t public_key_size, const uint8_t *entropy,
                                             size_t entropy_size, unsigned cores) {
    ecc_job job;
    ECC_TRY(check_cores(cores));
    ECC_TRY(ecc_generate_prepare(&job, curve, private_key, private_key_size, public_key,
                                 public_key_size, entropy, entropy_size));
    ecc_par_mul_generator(&job.curve, &job.point, job.k, ECC_SECRET, cores);
    return ecc_multiply_finish(&job, public_key, ECC_WHOLE_POINT);
}

ecc_status ecc_par_generate_key(ecc_curve_id curve, uint8_t *private_key, size_t private_key_size,
                                uint8_t *public_key, size_t public_key_size, const uint8_t *entropy,
                                size_t entropy_size, unsigned cores) {
    const ecc_status status =
        ecc_par_do_generate_key(curve, private_key, private_key_size, public_key, public_key_size,
                                entropy, entropy_size, cores);
    ECC_WIPE_AFTER(ecc_par_do_generate_key);
    return ecc_conclude(ecc_conclude(status, private_key, private_key_size), public_key,
                        public_key_size);
}

ECC_WIPED ecc_status ecc_par_do_public_key(ecc_curve_id curve, uint8_t *public_key,
                                           size_t public_key_size, const uint8_t *private_key,
                                           size_t private_key_size, unsigned cores) {
    ecc_job job;
    ECC_TRY(check_cores(cores));
    ECC_TRY(ecc_public_prepare(&job, curve, public_key, public_key_size, private_key,
                               private_key_size));
    ecc_par_mul_generator(&job.curve, &job.point, job.k, ECC_SECRET, cores);
    return ecc_multiply_finish(&job, public_key, ECC_WHOLE_POINT);
}

ecc_status ecc_par_public_key(ecc_curve_id curve, uint8_t *public_key, size_t public_key_size,
                              const uint8_t *private_key, size_t private_key_size, unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_public_key,
                     (curve, public_key, public_key_size, private_key, private_key_size, cores),
                     public_key, public_key_size);
}

ECC_WIPED ecc_status ecc_par_do_multiply(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                         const uint8_t *scalar, size_t scalar_size,
                                         const uint8_t *point, size_t point_size, unsigned cores,
                                         ecc_result_kind kind) {
    ecc_job job;
    ECC_TRY(check_cores(cores));
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, kind));
    ecc_par_mul(&job.curve, &job.point, job.k, &job.point, cores);
    return ecc_multiply_finish(&job, result, kind);
}

static ecc_status multiply(ecc_curve_id curve, uint8_t *result, size_t result_size,
                           const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                           size_t point_size, unsigned cores, ecc_result_kind kind) {
    ECC_RETURN_WIPED(
        ecc_par_do_multiply,
        (curve, result, result_size, scalar, scalar_size, point, point_size, cores, kind), result,
        result_size);
}

ecc_status ecc_par_ecdh(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                        const uint8_t *private_key, size_t private_key_size, const uint8_t *peer,
                        size_t peer_size, unsigned cores) {
    return multiply(curve, secret, secret_size, private_key, private_key_size, peer, peer_size,
                    cores, ECC_X_ALONE);
}

ecc_status ecc_par_ecdh_cofactor(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                                 const uint8_t *private_key, size_t private_key_size,
                                 const uint8_t *peer, size_t peer_size, unsigned cores) {
    return multiply(curve, secret, secret_size, private_key, private_key_size, peer, peer_size,
                    cores, ECC_X_WITH_COFACTOR);
}

ecc_status ecc_par_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                              const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                              size_t point_size, unsigned cores) {
    return multiply(curve, result, result_size, scalar, scalar_size, point, point_size, cores,
                    ECC_WHOLE_POINT);
}

ECC_WIPED ecc_status ecc_par_do_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                                     const uint8_t *private_key, size_t private_key_size,
                                     const uint8_t *digest, size_t digest_size, ecc_hash_id hash,
                                     const uint8_t *extra, size_t extra_size, unsigned cores) {
    ecc_signing signing;
    ECC_TRY(check_cores(cores));
    ECC_TRY(ecc_sign_prepare(&signing, curve, signature, signature_size, private_key,
                             private_key_size, digest, digest_size, hash, extra, extra_size));
    do {
        ecc_par_mul_generator(&signing.job.curve, &signing.job.point, signing.job.k, ECC_SECRET,
                              cores);
    } while (!ecc_sign_finish(&signing, signature));
    return ECC_OK;
}

ecc_status ecc_par_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                        const uint8_t *private_key, size_t private_key_size, const uint8_t *digest,
                        size_t digest_size, ecc_hash_id hash, const uint8_t *extra,
                        size_t extra_size, unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_sign,
                     (curve, signature, signature_size, private_key, private_key_size, digest,
                      digest_size, hash, extra, extra_size, cores),
                     signature, signature_size);
}

ecc_status ecc_par_verify(ecc_curve_id curve, const uint8_t *public_key, size_t public_key_size,
                          const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                          size_t signature_size, unsigned cores) {
    ecc_verifying verifying;
    ecc_job *job = &verifying.job;
    ecc_point other;
    ECC_TRY(check_cores(cores));
    ECC_TRY(ecc_verify_prepare_var(&verifying, curve, public_key, public_key_size, digest,
                                   digest_size, signature, signature_size));
    ecc_par_mul(&job->curve, &job->point, job->k, &job->point, cores);
    ecc_par_mul_generator(&job->curve, &other, verifying.generator_factor, ECC_PUBLIC_VAR, cores);
    ecc_par_point_add_var(&job->curve, &job->point, &other, cores);
    return ecc_verify_finish_var(&verifying);
}
