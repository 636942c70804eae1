/* The nonces of RFC 6979, section 3.2. Whether a candidate is in range is declassified: one that is
 * not is thrown away, and says nothing about the next. */
#ifndef ECC_NONCE_H
#define ECC_NONCE_H

#include "ecc_hmac.h"
#include "ecc_scalar.h"

typedef struct {
    ecc_hmac_key k;
    uint8_t v[ECC_MAX_DIGEST_SIZE];
    uint8_t new_k[ECC_MAX_DIGEST_SIZE];
    uint8_t mixes; /* so far, counted up to 2 */
} ecc_nonce;

/* Sets V and K as in the RFC's steps b and c. In: an enabled hash.
 *
 * To get each nonce, the caller then repeats three calls until the last returns 1. They are
 * ecc_nonce_mix(), ecc_hmac_set_sides() to prepare `k` from `new_k`, and ecc_nonce_take(). Two
 * cores can share the second. */
void ecc_nonce_begin(ecc_nonce *nonce, ecc_hash_id hash);

/* Sets nonce->new_k to the RFC's next K: that of step d on the first call, of step f on the second,
 * and of step h.3 from then on. In: the digest is reduced modulo n. */
void ecc_nonce_mix(const ecc_curve *curve, ecc_nonce *nonce, const ecc_scalar key,
                   const ecc_scalar digest, const uint8_t *extra, size_t extra_size);

/* Renews V under the new K. After the first mix it does no more, and returns 0. After any later one
 * it draws a candidate into r, and returns 1 if that is a nonce, in [1, n - 1]. */
ecc_word ecc_nonce_take(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce);

#endif
