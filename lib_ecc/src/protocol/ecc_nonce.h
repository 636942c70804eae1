/* The nonces of RFC 6979, section 3.2. Whether a candidate is in range is declassified: one that is
 * not is thrown away, and says nothing about the next. */
#ifndef ECC_NONCE_H
#define ECC_NONCE_H

#include "ecc_hmac.h"
#include "ecc_scalar.h"

typedef struct {
    ecc_hmac_key k;
    uint32_t v[ECC_MAX_DIGEST_SIZE / 4]; /* bytes, which are copied fastest at a multiple of 4 */
    const uint8_t *extra;
    size_t extra_size;
    uint8_t mixes; /* so far, counted up to 2 */
} ecc_nonce;

/* Sets V and K as in the RFC's steps b and c, and keeps the address of the extra data of its
 * section 3.6. In: an enabled hash. */
void ecc_nonce_begin(ecc_nonce *nonce, ecc_hash_id hash, const uint8_t *extra, size_t extra_size);

/* r = the next nonce, in [1, n - 1]. In: `given` is the key, and the digest modulo n. */
void ecc_nonce_next(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce, ecc_scalar given[2],
                    ecc_hash_helper helper);

#endif
