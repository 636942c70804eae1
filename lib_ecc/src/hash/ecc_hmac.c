#include "ecc_hmac.h"

void ecc_hmac_set_sides(ecc_hmac_key *key, const uint8_t *bytes, size_t size) {
    const size_t block_size = ecc_sha_block_size(key->hash);
    ecc_hash_context context;
    uint32_t *padded = context.block; /* a whole block is compressed where it lies, and is kept */
    memset(padded, 0, block_size);
    if (size > 0) {
        ecc_copy_bytes(padded, bytes, size);
    }
    for (int side = ECC_HMAC_INNER; side <= ECC_HMAC_OUTER; side++) {
        const uint32_t change = side == ECC_HMAC_INNER ? 0x36363636 : 0x36363636 ^ 0x5c5c5c5c;
        for (size_t i = 0; i < block_size / 4; i++) {
            padded[i] ^= change;
        }
        ecc_sha_begin(&context, key->hash);
        ECC_SET_HELPER(&context, key->helper);
        ecc_sha_absorb(&context, (const uint8_t *)padded, block_size);
        ecc_copy_bytes(key->states[side], context.state, block_size / 2);
    }
}

void ecc_hmac_set_key(ecc_hmac_key *key, ecc_hash_id hash, const uint8_t *bytes, size_t size) {
    uint8_t digest[ECC_MAX_DIGEST_SIZE];
    if (size > ecc_sha_block_size(hash)) {
        ecc_hash_context context;
        ecc_sha_begin(&context, hash);
        ecc_sha_absorb(&context, bytes, size);
        ecc_sha_end(&context, digest);
        bytes = digest;
        size = ecc_hash_size(hash);
    }
    key->hash = hash;
    ECC_SET_HELPER(key, ECC_NO_HELPER);
    ecc_hmac_set_sides(key, bytes, size);
}

/* Sets the context to where it would be after hashing that side's padded key, which is one
 * block. */
static void resume(ecc_hash_context *context, const ecc_hmac_key *key, int side) {
    const size_t block_size = ecc_sha_block_size(key->hash);
    ecc_copy_bytes(context->state, key->states[side], block_size / 2);
    context->bytes_low = (uint32_t)block_size;
    context->bytes_high = 0;
    context->hash = key->hash;
    ECC_SET_HELPER(context, key->helper);
}

void ecc_hmac_begin(ecc_hash_context *context, const ecc_hmac_key *key) {
    resume(context, key, ECC_HMAC_INNER);
}

void ecc_hmac_end(ecc_hash_context *context, const ecc_hmac_key *key, uint8_t *mac) {
    ecc_sha_end(context, mac);
    resume(context, key, ECC_HMAC_OUTER);
    ecc_sha_absorb(context, mac, ecc_hash_size(key->hash));
    ecc_sha_end(context, mac);
}
