/* Keys, ECDH and plain multiplication: lib_ecc's first and last steps, with several cores between.
 */
#include "ecc_par.h"
#include "ecc_par_invert.h"
#include "ecc_par_mul.h"
#include "ecc_protocol.h"

ECC_WIPED(ecc_par_do_generate_key)
ecc_status ecc_par_do_generate_key(ecc_curve_id curve, uint8_t *private_key,
                                   size_t private_key_size, uint8_t *public_key,
                                   size_t public_key_size, const uint8_t *entropy,
                                   size_t entropy_size, unsigned cores) {
    ecc_job job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(ecc_generate_prepare(&job, curve, private_key, private_key_size, public_key,
                                 public_key_size, entropy, entropy_size));
    ecc_par_mul_generator(&job.curve, &job.point, job.k, ECC_SECRET, NULL, cores);
    ecc_par_normalise(&job.curve, &job.point, cores);
    return ecc_multiply_write(&job, public_key, ECC_WHOLE_POINT);
}

ecc_status ecc_par_generate_key(ecc_curve_id curve, uint8_t *private_key, size_t private_key_size,
                                uint8_t *public_key, size_t public_key_size, const uint8_t *entropy,
                                size_t entropy_size, unsigned cores) {
    const ecc_status status =
        ecc_par_do_generate_key(curve, private_key, private_key_size, public_key, public_key_size,
                                entropy, entropy_size, cores);
    ECC_WIPE_AFTER(ecc_par_do_generate_key, ECC_STACK_TO_MULTIPLY_G);
    return ecc_conclude(ecc_conclude(status, private_key, private_key_size), public_key,
                        public_key_size);
}

ECC_WIPED(ecc_par_do_public_key)
ecc_status ecc_par_do_public_key(ecc_curve_id curve, uint8_t *public_key, size_t public_key_size,
                                 const uint8_t *private_key, size_t private_key_size,
                                 unsigned cores) {
    ecc_job job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(ecc_public_prepare(&job, curve, public_key, public_key_size, private_key,
                               private_key_size));
    ecc_par_mul_generator(&job.curve, &job.point, job.k, ECC_SECRET, NULL, cores);
    ecc_par_normalise(&job.curve, &job.point, cores);
    return ecc_multiply_write(&job, public_key, ECC_WHOLE_POINT);
}

ecc_status ecc_par_public_key(ecc_curve_id curve, uint8_t *public_key, size_t public_key_size,
                              const uint8_t *private_key, size_t private_key_size, unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_public_key, ECC_STACK_TO_MULTIPLY_G,
                     (curve, public_key, public_key_size, private_key, private_key_size, cores),
                     public_key, public_key_size);
}

ECC_WIPED(ecc_par_do_multiply)
ecc_status ecc_par_do_multiply(ecc_curve_id curve, uint8_t *result, size_t result_size,
                               const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                               size_t point_size, unsigned cores, ecc_result_kind kind) {
    ecc_job job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(ecc_multiply_prepare(&job, curve, result, result_size, scalar, scalar_size, point,
                                 point_size, kind));
    ecc_par_mul(&job.curve, &job.point, job.k, &job.point, cores);
    ecc_par_normalise(&job.curve, &job.point, cores);
    return ecc_multiply_write(&job, result, kind);
}

/* Is the whole of a public call that multiplies a given point: the work, the wiping, and zeros in
 * the result if it fails. `kind` says what the result is. */
static ecc_status multiply(ecc_curve_id curve, uint8_t *result, size_t result_size,
                           const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                           size_t point_size, unsigned cores, ecc_result_kind kind) {
    ECC_RETURN_WIPED(
        ecc_par_do_multiply, ECC_STACK_TO_MULTIPLY,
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
