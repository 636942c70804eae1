/* The steps of each protocol that lib_ecc and lib_ecc_par share.
 *
 * A call is a prepare step, a multiplication of points, and a finish step. The libraries differ
 * only in who does each step, and when. A finish step reads no input, so outputs may overlap them.
 */
#ifndef ECC_PROTOCOL_H
#define ECC_PROTOCOL_H

#include "ecc.h"
#include "ecc_call.h"
#include "ecc_key_comb.h"
#include "ecc_nonce.h"

/* ecc_encoding.c checks arguments, and converts between bytes and numbers. */

/* Returns what ecc_size() does, except that it gives 0 for DER and for a prepared key. */
size_t ecc_curve_size(const ecc_curve *curve, ecc_size_id what);

/* Copies the curve to RAM. Returns ECC_ERROR_CURVE if it is unknown or not enabled. */
ecc_status ecc_open_curve(ecc_curve *curve, ecc_curve_id id);

/* Returns ECC_OK if the buffer has exactly the size `what`, and otherwise ECC_ERROR_NULL or
 * ECC_ERROR_OUTPUT_SIZE. */
ecc_status ecc_check_output(const ecc_curve *curve, const uint8_t *output, size_t size,
                            ecc_size_id what);

/* k = a private key or a secret scalar, in [1, n - 1]. The other statuses are ECC_ERROR_NULL,
 * ECC_ERROR_KEY_SIZE and ECC_ERROR_KEY_RANGE. Only whether it is in range is declassified. */
ecc_status ecc_read_private_key(const ecc_curve *curve, ecc_scalar k, const uint8_t *bytes,
                                size_t size);

/* p = a public point, compressed or not. Out: with ECC_OK, it is affine, on the curve and of order
 * n. The other statuses are ECC_ERROR_NULL and the three ECC_ERROR_POINT_ ones. */
ecc_status ecc_read_point_var(const ecc_curve *curve, ecc_point *p, const uint8_t *bytes,
                              size_t size);

/* Reads r and then s. Out: with ECC_OK, both are in [1, n - 1]. The other statuses are
 * ECC_ERROR_NULL and ECC_ERROR_SIGNATURE_ENCODING. */
ecc_status ecc_read_signature_var(const ecc_curve *curve, ecc_scalar r, ecc_scalar s,
                                  const uint8_t *bytes, size_t size);

/* Writes p uncompressed, as 04, x and y. In: p is affine. */
void ecc_write_point(const ecc_curve *curve, uint8_t *bytes, const ecc_point *p);

/* ecc_keys.c has the steps of key generation, ECDH and plain scalar multiplication. */

/* A job is one scalar multiplication. A prepare step fills it, the caller multiplies, leaving the
 * product in `point`, and a finish step writes that out. */
typedef struct {
    ecc_curve curve;
    ecc_scalar k;
    ecc_point point;
} ecc_job;

/* Checks the arguments of ecc_generate_key(), sets job->k from the entropy, and writes it as the
 * private key. Next, the caller sets job->point = job->k * G. */
ecc_status ecc_generate_prepare(ecc_job *job, ecc_curve_id curve, uint8_t *private_key,
                                size_t private_key_size, const uint8_t *public_key,
                                size_t public_key_size, const uint8_t *entropy,
                                size_t entropy_size);

/* Checks the arguments of ecc_public_key(), and sets job->k to the private key. Next, the caller
 * sets job->point = job->k * G. */
ecc_status ecc_public_prepare(ecc_job *job, ecc_curve_id curve, const uint8_t *public_key,
                              size_t public_key_size, const uint8_t *private_key,
                              size_t private_key_size);

typedef enum { ECC_WHOLE_POINT, ECC_X_ALONE, ECC_X_WITH_COFACTOR } ecc_result_kind;

/* Checks the arguments of a call that gives that kind of result, and reads its scalar and its
 * point. For ECC_X_WITH_COFACTOR, job->k includes the cofactor. Next, the caller sets job->point =
 * job->k * job->point. */
ecc_status ecc_multiply_prepare(ecc_job *job, ecc_curve_id curve, const uint8_t *result,
                                size_t result_size, const uint8_t *scalar, size_t scalar_size,
                                const uint8_t *point, size_t point_size, ecc_result_kind kind);

/* Returns ECC_ERROR_FAULT unless the job's affine point is on the curve. That verdict is
 * declassified. A multiple that a flipped bit has spoiled is seldom on the curve, and beside a
 * right one it can give the scalar away. */
ecc_status ecc_check_multiple(const ecc_job *job);

/* Checks the job's point with ecc_check_multiple(), and then writes all of it or its x, as `kind`
 * says. In: the point is affine. */
ecc_status ecc_multiply_write(const ecc_job *job, uint8_t *result, ecc_result_kind kind);

/* Makes the job's point affine, and then does what ecc_multiply_write() does. */
ecc_status ecc_multiply_finish(ecc_job *job, uint8_t *result, ecc_result_kind kind);

/* ecc_ecdsa.c has the steps of signing and of verification. */

typedef struct {
    ecc_job job;
    ecc_scalar given[2]; /* the key and the digest */
    ecc_scalar pair[2];
    ecc_nonce nonce;
} ecc_signing;

/* Checks the arguments of ecc_sign(), reads the key and the digest, and begins the nonces.
 *
 * The caller then repeats these steps until ecc_sign_finish() returns 1. It calls
 * ecc_sign_find_nonce(). It sets job.point = job.k * G, makes that affine, and calls
 * ecc_check_multiple(). Before or beside that multiplication, it divides `pair` by job.k with
 * ecc_scalar_divide_pair(). */
ecc_status ecc_sign_prepare(ecc_signing *signing, ecc_curve_id curve, const uint8_t *signature,
                            size_t signature_size, const uint8_t *private_key,
                            size_t private_key_size, const uint8_t *digest, size_t digest_size,
                            ecc_hash_id hash, const uint8_t *extra, size_t extra_size);

/* Sets job.k to the next nonce, and `pair` to the key and the digest. */
void ecc_sign_find_nonce(ecc_signing *signing, ecc_hash_helper helper);

/* Writes the signature, and returns 1. If r or s would be 0, it writes nothing and returns 0. That
 * fact is declassified. */
int ecc_sign_finish(ecc_signing *signing, uint8_t *signature);

enum { ECC_OF_KEY, ECC_OF_GENERATOR };

typedef struct {
    ecc_job job;
    ecc_scalar factors[2], r;
} ecc_verifying;

/* Checks and reads the digest and the signature. In: job.curve is open. Out: job.k is s, and the
 * generator's factor holds the digest. */
ecc_status ecc_verify_read_var(ecc_verifying *verifying, const uint8_t *digest, size_t digest_size,
                               const uint8_t *signature, size_t signature_size);

/* Checks and reads the arguments of ecc_verify(). Out: job.point is the public key. Next, the
 * caller calls ecc_verify_find_factors_var(). */
ecc_status ecc_verify_prepare_var(ecc_verifying *verifying, ecc_curve_id curve,
                                  const uint8_t *public_key, size_t public_key_size,
                                  const uint8_t *digest, size_t digest_size,
                                  const uint8_t *signature, size_t signature_size);

/* Sets the key's factor to r / s, which is never 0, and the generator's to digest / s, which may
 * be. Next, the caller sets job.point to the sum of both multiples. */
void ecc_verify_find_factors_var(ecc_verifying *verifying);

/* Does that for one factor. In: job.k has been through ecc_scalar_invert_var(), or the like. */
static inline void ecc_verify_find_factor(ecc_verifying *verifying, unsigned which) {
    ecc_word *factor = verifying->factors[which];
    ecc_scalar_montgomery(&verifying->job.curve, factor,
                          which == ECC_OF_KEY ? verifying->r : factor, verifying->job.k);
}

/* Returns ECC_OK if job.point is not infinity and its x is r modulo n, and otherwise
 * ECC_ERROR_SIGNATURE_MISMATCH. The point need not be affine. */
ecc_status ecc_verify_finish_var(ecc_verifying *verifying);

/* ecc_prepared.c has the steps for a prepared key, which is a tag and then the key's comb. */

enum { ECC_PREPARED_TAG_SIZE = 8 };

/* Returns the size of a prepared key, or 0 on a binary curve. */
static inline size_t ecc_prepared_size(const ecc_curve *curve) {
    return ecc_curve_is_binary(curve) ? 0 : ECC_PREPARED_TAG_SIZE + ecc_key_comb_size(curve);
}

/* Checks and reads the arguments of ecc_verify_prepared(). The key's comb follows its tag. Next,
 * the caller finds the factors, sets job.point to their sum, and calls ecc_verify_finish_var(). */
ecc_status ecc_verify_read_prepared_var(ecc_verifying *verifying, ecc_curve_id id,
                                        const uint8_t *prepared, size_t prepared_size,
                                        const uint8_t *digest, size_t digest_size,
                                        const uint8_t *signature, size_t signature_size);

#endif
