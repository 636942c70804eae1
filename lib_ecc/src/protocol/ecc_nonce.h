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

/* Steps b and c. In: an enabled hash. Then, for each nonce:
 *
 *     do { mix; ecc_hmac_set_sides() of k, from new_k; } while (!take); */
void ecc_nonce_begin(ecc_nonce *nonce, ecc_hash_id hash);

/* new_k = the K of step d, then of f, and from then on of h.3. In: the digest reduced modulo n. */
void ecc_nonce_mix(const ecc_curve *curve, ecc_nonce *nonce, const ecc_scalar key,
                   const ecc_scalar digest, const uint8_t *extra, size_t extra_size);

/* Returns whether r is now a nonce, in [1, n - 1]. */
ecc_word ecc_nonce_take(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce);

#endif
