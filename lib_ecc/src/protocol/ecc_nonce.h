/* The nonces of RFC 6979, section 3.2. Whether a candidate is in range is declassified: one that is
 * not is thrown away, and says nothing about the next. */
#ifndef ECC_NONCE_H
#define ECC_NONCE_H

#include "ecc_hmac.h"
#include "ecc_scalar.h"

typedef struct {
    ecc_hmac_key k;
    uint8_t v[ECC_MAX_DIGEST_SIZE];
} ecc_nonce;

/* In: an enabled hash, and the digest reduced modulo n. Out: r in [1, n - 1]. */
void ecc_nonce_first(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce, ecc_hash_id hash,
                     const ecc_scalar key, const ecc_scalar digest, const uint8_t *extra,
                     size_t extra_size);
void ecc_nonce_next(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce);

#endif
