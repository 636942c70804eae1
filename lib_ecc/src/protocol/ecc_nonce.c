#include "ecc_nonce.h"
#include "ecc_sha_constants.h"

/* V = HMAC(K, V). */
static void advance(ecc_nonce *nonce) {
    ecc_hash_context context;
    ecc_hmac_begin(&context, &nonce->k);
    ecc_sha_absorb(&context, (uint8_t *)nonce->v, ecc_hash_size(nonce->k.hash));
    ecc_hmac_end(&context, &nonce->k, (uint8_t *)nonce->v);
}

void ecc_nonce_begin(ecc_nonce *nonce, ecc_hash_id hash, const uint8_t *extra, size_t extra_size) {
    memset(nonce->v, 1, sizeof nonce->v);
    nonce->mixes = 0;
    nonce->extra = extra;
    nonce->extra_size = extra_size;
    nonce->k.hash = hash;
    ECC_SET_HELPER(&nonce->k, ECC_NO_HELPER);
    if (!ECC_IS_SMALL && hash == ECC_SHA256) { /* K starts as zeros, so its two blocks are known */
        for (size_t side = 0; side < 2; side++) {
            ecc_words_from_rom(nonce->k.states[side], ecc_sha256_zero_key + 8 * side, 8);
        }
    } else {
        ecc_hmac_set_sides(&nonce->k, NULL, 0); /* a key is padded with zeros */
    }
}

/* Renews K: as in step d on the first call, step f on the second, and step h.3 from then on. */
static __attribute__((noinline)) void mix(const ecc_curve *curve, ecc_nonce *nonce,
                                          ecc_scalar given[2]) {
    const size_t size = curve->order_size, is_seeding = nonce->mixes < 2;
    const size_t hash_size = ecc_hash_size(nonce->k.hash);
    /* V and what follows it go in as one piece, which is then copied by words. */
    uint32_t words[ECC_MAX_DIGEST_SIZE / 4 + 2 * ECC_SCALAR_WORDS];
    uint8_t *text = (uint8_t *)words, *seed = text + hash_size;
    ecc_hash_context context;
    ecc_copy_bytes(text, nonce->v, hash_size);
    seed[0] = nonce->mixes == 1;
    ecc_words_to_bytes(seed + 1, size, given[0]);
    ecc_words_to_bytes(seed + 1 + size, size, given[1]);
    ecc_hmac_begin(&context, &nonce->k);
    ecc_sha_absorb(&context, text, hash_size + 1 + is_seeding * 2 * size);
    ecc_sha_absorb(&context, nonce->extra, is_seeding * nonce->extra_size);
    ecc_hmac_end(&context, &nonce->k, text);
    ecc_hmac_set_sides(&nonce->k, text, hash_size);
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

void ecc_nonce_next(const ecc_curve *curve, ecc_scalar r, ecc_nonce *nonce, ecc_scalar given[2],
                    ecc_hash_helper helper) {
    ECC_SET_HELPER(&nonce->k, helper);
    do {
        mix(curve, nonce, given);
        advance(nonce);
    } while (nonce->mixes < 2 || !ecc_nonce_draw(curve, r, nonce));
}
