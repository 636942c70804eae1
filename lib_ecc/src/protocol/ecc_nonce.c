#include "ecc_nonce.h"

/* V = HMAC_K(V) */
static void advance(ecc_nonce *nonce) {
    ecc_hash_context context;
    ecc_hmac_begin(&context, &nonce->k);
    ecc_sha_absorb(&context, nonce->v, ecc_hash_size(nonce->k.hash));
    ecc_hmac_end(&context, &nonce->k, nonce->v);
}

/* K = HMAC_K(V || seed || extra), and then V advances. */
static void rekey(ecc_nonce *nonce, const uint8_t *seed, size_t seed_size, const uint8_t *extra,
                  size_t extra_size) {
    const size_t size = ecc_hash_size(nonce->k.hash);
    uint8_t key[ECC_MAX_DIGEST_SIZE];
    ecc_hash_context context;
    ecc_hmac_begin(&context, &nonce->k);
    ecc_sha_absorb(&context, nonce->v, size);
    ecc_sha_absorb(&context, seed, seed_size);
    ecc_sha_absorb(&context, extra, extra_size);
    ecc_hmac_end(&context, &nonce->k, key);
    ecc_hmac_set_key(&nonce->k, nonce->k.hash, key, size);
    advance(nonce);
}

/* Returns whether the candidate is in range. `xecc audit` knows this function by name. */
static __attribute__((noinline)) ecc_word ecc_nonce_draw(const ecc_curve *curve, ecc_scalar r,
                                                         ecc_nonce *nonce) {
    const size_t size = ecc_hash_size(nonce->k.hash);
    uint8_t bytes[4 * ECC_SCALAR_WORDS + ECC_MAX_DIGEST_SIZE];
    for (size_t have = 0; have < curve->order_size; have += size) {
        advance(nonce);
        memcpy(bytes + have, nonce->v, size);
    }
    ecc_scalar_from_leading_bits(curve, r, bytes, curve->order_size);
    return ecc_declassify(ecc_scalar_is_valid(curve, r));
}

void ecc_nonce_first(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce, ecc_hash_id hash,
                     const ecc_scalar key, const ecc_scalar digest, const uint8_t *extra,
                     size_t extra_size) {
    const size_t size = curve->order_size;
    uint8_t seed[1 + 8 * ECC_SCALAR_WORDS];
    ecc_words_to_bytes(seed + 1, size, key);
    ecc_words_to_bytes(seed + 1 + size, size, digest);
    memset(nonce->v, 1, sizeof nonce->v);
    ecc_hmac_set_key(&nonce->k, hash, NULL, 0); /* a key is padded with zeros */
    for (seed[0] = 0; seed[0] < 2; seed[0]++) {
        rekey(nonce, seed, 1 + 2 * size, extra, extra_size);
    }
    if (!ecc_nonce_draw(curve, r, nonce)) {
        ecc_nonce_next(curve, r, nonce);
    }
}

void ecc_nonce_next(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce) {
    const uint8_t zero = 0;
    do {
        rekey(nonce, &zero, 1, NULL, 0);
    } while (!ecc_nonce_draw(curve, r, nonce));
}
