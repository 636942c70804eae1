#include "ecc_nonce.h"
#include "ecc_sha_constants.h"

/* V = HMAC(K, V). */
static void advance(ecc_nonce *nonce) {
    ecc_hash_context context;
    ecc_hmac_begin(&context, &nonce->k);
    ecc_sha_absorb(&context, nonce->v, ecc_hash_size(nonce->k.hash));
    ecc_hmac_end(&context, &nonce->k, nonce->v);
}

void ecc_nonce_begin(ecc_nonce *nonce, ecc_hash_id hash) {
    memset(nonce->v, 1, sizeof nonce->v);
    nonce->mixes = 0;
    nonce->k.hash = hash;
    if (!ECC_IS_SMALL && hash == ECC_SHA256) { /* K starts as zeros, so its two blocks are known */
        for (size_t side = 0; side < 2; side++) {
            ecc_words_from_rom(nonce->k.states[side], ecc_sha256_zero_key + 8 * side, 8);
        }
    } else {
        ecc_hmac_set_sides(&nonce->k, NULL, 0); /* a key is padded with zeros */
    }
}

void ecc_nonce_mix(const ecc_curve *curve, ecc_nonce *nonce, const ecc_scalar key,
                   const ecc_scalar digest, const uint8_t *extra, size_t extra_size) {
    const size_t size = curve->order_size, is_seeding = nonce->mixes < 2;
    uint8_t seed[1 + 8 * ECC_SCALAR_WORDS];
    ecc_hash_context context;
    seed[0] = nonce->mixes == 1;
    ecc_words_to_bytes(seed + 1, size, key);
    ecc_words_to_bytes(seed + 1 + size, size, digest);
    ecc_hmac_begin(&context, &nonce->k);
    ecc_sha_absorb(&context, nonce->v, ecc_hash_size(nonce->k.hash));
    ecc_sha_absorb(&context, seed, 1 + is_seeding * 2 * size);
    ecc_sha_absorb(&context, extra, is_seeding * extra_size);
    ecc_hmac_end(&context, &nonce->k, nonce->new_k);
    nonce->mixes = (uint8_t)(nonce->mixes + is_seeding);
}

/* r = the next candidate, by step h.2. Returns 1 if it is in [1, n - 1], and otherwise 0. `xecc
 * audit` knows this function by name, as one that may declassify. */
static __attribute__((noinline)) ecc_word ecc_nonce_draw(const ecc_curve *curve, ecc_scalar r,
                                                         ecc_nonce *nonce) {
    const size_t size = ecc_hash_size(nonce->k.hash);
    uint8_t bytes[4 * ECC_SCALAR_WORDS + ECC_MAX_DIGEST_SIZE];
    for (size_t have = 0; have < curve->order_size; have += size) {
        advance(nonce);
        ecc_copy_bytes(bytes + have, nonce->v, size);
    }
    ecc_scalar_from_leading_bits(curve, r, bytes, curve->order_size);
    return ecc_declassify(ecc_scalar_is_valid(curve, r));
}

ecc_word ecc_nonce_take(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce) {
    advance(nonce);
    return nonce->mixes == 2 && ecc_nonce_draw(curve, r, nonce);
}
