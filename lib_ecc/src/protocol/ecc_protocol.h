/* The steps of each protocol that lib_ecc and lib_ecc_par share.
 *
 * A call is a prepare step, a multiplication of points, and a finish step. The libraries differ
 * only in who does each step, and when. A finish step reads no input, so outputs may overlap them.
 */
#ifndef ECC_PROTOCOL_H
#define ECC_PROTOCOL_H

#include "ecc.h"
#include "ecc_call.h"
#include "ecc_mul.h"
#include "ecc_nonce.h"

/* ecc_encoding.c */

size_t ecc_curve_size(const ecc_curve *curve, ecc_size_id what);
ecc_status ecc_open_curve(ecc_curve *curve, ecc_curve_id id);
ecc_status ecc_check_output(const ecc_curve *curve, const uint8_t *output, size_t size,
                            ecc_size_id what);
/* Whether the key is in range is declassified. */
ecc_status ecc_read_private_key(const ecc_curve *curve, ecc_scalar k, const uint8_t *bytes,
                                size_t size);
/* Out: an affine point of order n. */
ecc_status ecc_read_point_var(const ecc_curve *curve, ecc_point *p, const uint8_t *bytes,
                              size_t size);
ecc_status ecc_read_signature_var(const ecc_curve *curve, ecc_scalar r, ecc_scalar s,
                                  const uint8_t *bytes, size_t size);
/* In: an affine point. */
void ecc_write_point(const ecc_curve *curve, uint8_t *bytes, const ecc_point *p);

/* ecc_keys.c: between prepare and finish, point = k * point, or k * G for the first two. */

typedef struct {
    ecc_curve curve;
    ecc_scalar k;
    ecc_point point;
} ecc_job;

ecc_status ecc_generate_prepare(ecc_job *job, ecc_curve_id curve, uint8_t *private_key,
                                size_t private_key_size, const uint8_t *public_key,
                                size_t public_key_size, const uint8_t *entropy,
                                size_t entropy_size);
ecc_status ecc_public_prepare(ecc_job *job, ecc_curve_id curve, const uint8_t *public_key,
                              size_t public_key_size, const uint8_t *private_key,
                              size_t private_key_size);

typedef enum { ECC_WHOLE_POINT, ECC_X_ALONE, ECC_X_WITH_COFACTOR } ecc_result_kind;

ecc_status ecc_multiply_prepare(ecc_job *job, ecc_curve_id curve, const uint8_t *result,
                                size_t result_size, const uint8_t *scalar, size_t scalar_size,
                                const uint8_t *point, size_t point_size, ecc_result_kind kind);
/* ECC_ERROR_FAULT unless the job's affine point is on the curve, which is declassified. A multiple
 * that a flipped bit has spoiled seldom is, and beside a right one it can give the scalar away. */
ecc_status ecc_check_multiple(const ecc_job *job);
/* Both make that check, and write the point. The first needs it affine, and the second makes it so.
 */
ecc_status ecc_multiply_write(const ecc_job *job, uint8_t *result, ecc_result_kind kind);
ecc_status ecc_multiply_finish(ecc_job *job, uint8_t *result, ecc_result_kind kind);

/* ecc_ecdsa.c */

typedef struct {
    ecc_job job;
    ecc_scalar key, digest, inverse;
    ecc_nonce nonce;
} ecc_signing;

/* Then, until ecc_sign_finish() returns 1: job.k = the next nonce; job.point = job.k * G, affine;
 * ecc_check_multiple(); and, before or beside those, ecc_sign_invert_nonce(). */
ecc_status ecc_sign_prepare(ecc_signing *signing, ecc_curve_id curve, const uint8_t *signature,
                            size_t signature_size, const uint8_t *private_key,
                            size_t private_key_size, const uint8_t *digest, size_t digest_size,
                            ecc_hash_id hash, const uint8_t *extra, size_t extra_size);
void ecc_sign_invert_nonce(ecc_signing *signing);
/* Returns 0 if r or s is 0. That fact is declassified. */
int ecc_sign_finish(ecc_signing *signing, uint8_t *signature);

typedef struct {
    ecc_job job;
    ecc_scalar generator_factor, r;
} ecc_verifying;

/* Then ecc_verify_find_factors_var(), and job.point = job.k * job.point + generator_factor * G.
 * Only the second factor can be 0. */
ecc_status ecc_verify_prepare_var(ecc_verifying *verifying, ecc_curve_id curve,
                                  const uint8_t *public_key, size_t public_key_size,
                                  const uint8_t *digest, size_t digest_size,
                                  const uint8_t *signature, size_t signature_size);
void ecc_verify_find_factors_var(ecc_verifying *verifying);
ecc_status ecc_verify_finish_var(ecc_verifying *verifying);

#endif
