/* lib_ecc_par: the calls of ecc.h that multiply points or hash, on several logical cores.
 *
 * Each takes the arguments of its namesake and then `cores`, and gives the same bytes. `cores`
 * counts the caller's own, and is capped at ECC_PAR_CONF_MAX_CORES. A call starts the others with
 * `par`, and they pause whenever they wait. docs/resources.md has what they use.
 *
 * A call on n cores takes n - 1 free cores and timers, and up to n * (n - 1) of the tile's 32
 * channel ends. If fewer are free when it starts, it runs on as many cores as they allow, down to
 * one. If that is below ECC_PAR_CONF_MIN_CORES, it gives ECC_ERROR_CORES.
 *
 * One race is left, because XC's `par` can neither reserve cores nor fail. If another task takes
 * the last of those resources while a call runs, one of the two traps. That task may be a second
 * parallel call. The linker rules this out for all that it can see: it counts n as
 * ECC_PAR_CONF_MAX_CORES, whatever `cores` is. It cannot see through a function pointer, or what a
 * program allocates by hand. There, allocate first, and make one parallel call at a time. */
#ifndef ECC_PAR_H
#define ECC_PAR_H

#include "ecc.h"
#include "ecc_par_config.h"

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

ECC_MUST_CHECK ecc_status ecc_par_generate_key(ecc_curve_id curve, uint8_t *private_key,
                                               size_t private_key_size, uint8_t *public_key,
                                               size_t public_key_size, const uint8_t *entropy,
                                               size_t entropy_size, unsigned cores);

ECC_MUST_CHECK ecc_status ecc_par_public_key(ecc_curve_id curve, uint8_t *public_key,
                                             size_t public_key_size, const uint8_t *private_key,
                                             size_t private_key_size, unsigned cores);

ECC_MUST_CHECK ecc_status ecc_par_ecdh(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                                       const uint8_t *private_key, size_t private_key_size,
                                       const uint8_t *peer, size_t peer_size, unsigned cores);

ECC_MUST_CHECK ecc_status ecc_par_ecdh_cofactor(ecc_curve_id curve, uint8_t *secret,
                                                size_t secret_size, const uint8_t *private_key,
                                                size_t private_key_size, const uint8_t *peer,
                                                size_t peer_size, unsigned cores);

ECC_MUST_CHECK ecc_status ecc_par_scalar_mul(ecc_curve_id curve, uint8_t *result,
                                             size_t result_size, const uint8_t *scalar,
                                             size_t scalar_size, const uint8_t *point,
                                             size_t point_size, unsigned cores);

ECC_MUST_CHECK ecc_status ecc_par_sign(ecc_curve_id curve, uint8_t *signature,
                                       size_t signature_size, const uint8_t *private_key,
                                       size_t private_key_size, const uint8_t *digest,
                                       size_t digest_size, ecc_hash_id hash, const uint8_t *extra,
                                       size_t extra_size, unsigned cores);

ECC_MUST_CHECK ecc_status ecc_par_verify(ecc_curve_id curve, const uint8_t *public_key,
                                         size_t public_key_size, const uint8_t *digest,
                                         size_t digest_size, const uint8_t *signature,
                                         size_t signature_size, unsigned cores);

ECC_MUST_CHECK ecc_status ecc_par_verify_prepared(ecc_curve_id curve, const uint8_t *prepared,
                                                  size_t prepared_size, const uint8_t *digest,
                                                  size_t digest_size, const uint8_t *signature,
                                                  size_t signature_size, unsigned cores);

/* SHA-224 and SHA-256 use up to four cores, SHA-384 and SHA-512 three or else one, and SHA-1 one.
 * Calls of this and of ecc_hash_update() may be mixed on one context. Pass a kilobyte or more at a
 * time, if you can. */
ECC_MUST_CHECK ecc_status ecc_par_hash_update(ecc_hash_context *context, const uint8_t *data,
                                              size_t data_size, unsigned cores);

/* The arguments of one ecc_verify(). */
typedef struct {
    const uint8_t *public_key;
    size_t public_key_size;
    const uint8_t *digest;
    size_t digest_size;
    const uint8_t *signature;
    size_t signature_size;
} ecc_par_signed_digest;

/* Verifies `count` signatures, one to a core at a time, which gives the most in a second.
 * statuses[i] is the verdict on items[i]. Returns the first that is not ECC_OK, if there is one.
 * The curve and `cores` are checked even if `count` is 0. */
ECC_MUST_CHECK ecc_status ecc_par_verify_batch(ecc_curve_id curve, ecc_status *statuses,
                                               const ecc_par_signed_digest *items, size_t count,
                                               unsigned cores);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
