/* lib_ecc: ECDH and ECDSA on one logical core, for C and XC.
 *
 * - Arguments come in the order curve, outputs, inputs. Each buffer is followed by its size, and
 *   may be at any address. An output may overlap an input.
 * - Numbers are big-endian and keep their leading zeros. Sizes must be exact: see ecc_size_id.
 * - A point that is read may be compressed or not (SEC 1), and is always validated.
 * - A call that fails fills its outputs with zeros.
 * - No branch or address depends on a secret, and no secret is left on the stack or in a register.
 * - Each secret multiple of a point is checked to be on the curve, or gives ECC_ERROR_FAULT.
 * - A structure has one size, whatever the settings.
 * - There is no heap and no global state, so any number of tasks may call at once. */
#ifndef ECC_H
#define ECC_H

#include "ecc_hash.h"
#include "ecc_types.h"
#include "generated/ecc_sizes.h"

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* What ecc_size() can measure. Each size is also a macro, for arrays: ECC_P256_PUBLIC_KEY_SIZE is
 * ecc_size(ECC_P256, ECC_SIZE_PUBLIC_KEY), and ECC_LARGEST_PUBLIC_KEY_SIZE is enough for any curve.
 * The macros are there whether a curve is enabled or not. */
typedef enum {
    ECC_SIZE_PRIVATE_KEY = 1,
    ECC_SIZE_PUBLIC_KEY = 2, /* uncompressed */
    ECC_SIZE_COMPRESSED_KEY = 3,
    ECC_SIZE_SPKI = 4,
    ECC_SIZE_SHARED_SECRET = 5,
    ECC_SIZE_SIGNATURE = 6,     /* r || s */
    ECC_SIZE_DER_SIGNATURE = 7, /* the longest that one can be */
    ECC_SIZE_ENTROPY = 8,       /* the least that ecc_generate_key() takes */
    ECC_SIZE_PREPARED_KEY = 9   /* 0 on a binary curve */
} ecc_size_id;

/* A size in bytes, or 0 if the curve is not enabled. */
size_t ecc_size(ecc_curve_id curve, ecc_size_id what);

/* Makes a key pair as FIPS 186-4, B.4.1 does: the private key is entropy mod (n - 1), plus 1.
 * Entropy that is all 00 or all FF, as from an unfilled buffer or blank flash, is refused.
 *
 * The key is as secret as `entropy` and no more. Never use lib_random's random_get_random_number(),
 * which is a 32-bit LFSR with a 16-bit hardware seed. Use a secure element or another true random
 * generator; a secret seed programmed into each device at the factory, expanded with a counter that
 * never repeats; or, once you have assessed it, the ring oscillator. See ecc_random.h. */
ECC_MUST_CHECK ecc_status ecc_generate_key(ecc_curve_id curve, uint8_t *private_key,
                                           size_t private_key_size, uint8_t *public_key,
                                           size_t public_key_size, const uint8_t *entropy,
                                           size_t entropy_size);

/* The uncompressed public key of a private key. */
ECC_MUST_CHECK ecc_status ecc_public_key(ecc_curve_id curve, uint8_t *public_key,
                                         size_t public_key_size, const uint8_t *private_key,
                                         size_t private_key_size);

/* Checks that a private key is in 1 to n - 1. */
ECC_MUST_CHECK ecc_status ecc_check_private_key(ecc_curve_id curve, const uint8_t *private_key,
                                                size_t private_key_size);

/* The big-endian number `wide` modulo n, as a scalar of the size of a private key, as SPAKE2+
 * needs. `wide` has the size and the checks of ecc_generate_key()'s entropy, so the result has no
 * useful bias. A result of 0 gives ECC_ERROR_KEY_RANGE. */
ECC_MUST_CHECK ecc_status ecc_reduce_scalar(ecc_curve_id curve, uint8_t *scalar, size_t scalar_size,
                                            const uint8_t *wide, size_t wide_size);

/* Checks that a public key is a point of order n on the curve. */
ECC_MUST_CHECK ecc_status ecc_check_public_key(ecc_curve_id curve, const uint8_t *public_key,
                                               size_t public_key_size);

/* Rewrite a public key: as 02 or 03 and x; as 04, x and y; or as DER SubjectPublicKeyInfo. */
ECC_MUST_CHECK ecc_status ecc_compress_key(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                           const uint8_t *public_key, size_t public_key_size);
ECC_MUST_CHECK ecc_status ecc_decompress_key(ecc_curve_id curve, uint8_t *result,
                                             size_t result_size, const uint8_t *public_key,
                                             size_t public_key_size);
ECC_MUST_CHECK ecc_status ecc_export_spki(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                          const uint8_t *public_key, size_t public_key_size);

/* The uncompressed point of a SubjectPublicKeyInfo in strict DER, whose own may be compressed. One
 * that is malformed, is over 255 bytes, or has more after it gives ECC_ERROR_POINT_ENCODING. One
 * that names another algorithm or curve gives ECC_ERROR_CURVE. */
ECC_MUST_CHECK ecc_status ecc_import_spki(ecc_curve_id curve, uint8_t *public_key,
                                          size_t public_key_size, const uint8_t *spki,
                                          size_t spki_size);

/* The x of private_key * peer. It is not yet a key: pass it through ecc_hkdf(). */
ECC_MUST_CHECK ecc_status ecc_ecdh(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                                   const uint8_t *private_key, size_t private_key_size,
                                   const uint8_t *peer, size_t peer_size);

/* The same, times the cofactor (NIST SP 800-56A). It differs only on binary curves. */
ECC_MUST_CHECK ecc_status ecc_ecdh_cofactor(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                                            const uint8_t *private_key, size_t private_key_size,
                                            const uint8_t *peer, size_t peer_size);

/* scalar * point, uncompressed. The scalar has the size and the range of a private key. */
ECC_MUST_CHECK ecc_status ecc_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                         const uint8_t *scalar, size_t scalar_size,
                                         const uint8_t *point, size_t point_size);

/* first + second, uncompressed. A sum at infinity gives ECC_ERROR_POINT_ORDER. On a prime curve, an
 * uncompressed point may be secret. To subtract a multiple of a known point, multiply its negative,
 * which is its compressed form with the first byte's low bit flipped. */
ECC_MUST_CHECK ecc_status ecc_add_points(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                         const uint8_t *first, size_t first_size,
                                         const uint8_t *second, size_t second_size);

/* An ECDSA signature, r || s, with the nonce of RFC 6979.
 *
 * `hash` is the one that made the digest, and the one that the nonce is derived with. A digest
 * longer than n is cut to its leftmost bits(n) bits. `extra` may be empty; fresh random bytes there
 * make each signature different (RFC 6979, 3.6), and poor ones do no harm. On secp256k1, s is
 * always in the lower half of its range, as libsecp256k1 demands. ecc_verify() takes either. */
ECC_MUST_CHECK ecc_status ecc_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                                   const uint8_t *private_key, size_t private_key_size,
                                   const uint8_t *digest, size_t digest_size, ecc_hash_id hash,
                                   const uint8_t *extra, size_t extra_size);

/* ECC_OK if, and only if, r || s is a signature of the digest by that key. All three are public. */
ECC_MUST_CHECK ecc_status ecc_verify(ecc_curve_id curve, const uint8_t *public_key,
                                     size_t public_key_size, const uint8_t *digest,
                                     size_t digest_size, const uint8_t *signature,
                                     size_t signature_size);

/* For a key on a prime curve that verifies many signatures: checks it, and makes a table from it.
 * With that, each verification takes under half the time. A binary curve gives ECC_ERROR_CURVE.
 *
 * The table is the key from then on, and nothing checks it again. So keep it in RAM that is as safe
 * as the key would be. Never store or send it: its layout may change with any build. It is read
 * fastest at a multiple of 4 bytes. */
ECC_MUST_CHECK ecc_status ecc_prepare_key(ecc_curve_id curve, uint8_t *prepared,
                                          size_t prepared_size, const uint8_t *public_key,
                                          size_t public_key_size);

/* Gives the verdict of ecc_verify(). Bytes that were not prepared for the curve give
 * ECC_ERROR_STATE. */
ECC_MUST_CHECK ecc_status ecc_verify_prepared(ecc_curve_id curve, const uint8_t *prepared,
                                              size_t prepared_size, const uint8_t *digest,
                                              size_t digest_size, const uint8_t *signature,
                                              size_t signature_size);

/* r || s to DER. `der` has room for `der_capacity` bytes, and *der_size becomes the number used. */
ECC_MUST_CHECK ecc_status ecc_signature_to_der(ecc_curve_id curve, uint8_t *der,
                                               size_t der_capacity, size_t *der_size,
                                               const uint8_t *signature, size_t signature_size);

/* Strict DER to r || s: a padded or negative integer, a long length or a trailing byte is refused.
 */
ECC_MUST_CHECK ecc_status ecc_signature_from_der(ecc_curve_id curve, uint8_t *signature,
                                                 size_t signature_size, const uint8_t *der,
                                                 size_t der_size);

/* Known-answer tests of every enabled hash, of the random generator, and of keys, key agreement and
 * signatures on every enabled curve, X25519 and Ed25519 included. */
ECC_MUST_CHECK ecc_status ecc_self_test(void);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
