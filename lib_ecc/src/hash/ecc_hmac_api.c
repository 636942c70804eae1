/* HMAC and HKDF, of ecc_hash.h. Any of their inputs may be secret. */
#include "ecc_call.h"
#include "ecc_hmac.h"

ECC_WIPED(ecc_do_hmac)
ecc_status ecc_do_hmac(ecc_hash_id hash, uint8_t *mac, size_t mac_size, const uint8_t *key,
                       size_t key_size, const uint8_t *data, size_t data_size) {
    ECC_TRY(ecc_hash_check_digest(hash, mac, mac_size));
    ECC_TRY(ecc_check_buffer(key, key_size));
    ECC_TRY(ecc_check_buffer(data, data_size));
    ecc_hmac_key prepared;
    ecc_hash_context context;
    ecc_hmac_set_key(&prepared, hash, key, key_size);
    ecc_hmac_begin(&context, &prepared);
    ecc_sha_absorb(&context, data, data_size);
    ecc_hmac_end(&context, &prepared, mac);
    return ECC_OK;
}

ecc_status ecc_hmac(ecc_hash_id hash, uint8_t *mac, size_t mac_size, const uint8_t *key,
                    size_t key_size, const uint8_t *data, size_t data_size) {
    ECC_RETURN_WIPED(ecc_do_hmac, ECC_STACK_TO_MAC,
                     (hash, mac, mac_size, key, key_size, data, data_size), mac, mac_size);
}

ECC_WIPED(ecc_do_hmac_start)
ecc_status ecc_do_hmac_start(ecc_hmac_context *context, ecc_hash_id hash, const uint8_t *key,
                             size_t key_size) {
    ecc_hmac_key prepared;
    ECC_TRY(ecc_check_buffer(context, sizeof *context));
    ECC_TRY(ecc_hash_size(hash) ? ecc_check_buffer(key, key_size) : ECC_ERROR_HASH);
    ecc_hmac_set_key(&prepared, hash, key, key_size);
    ecc_hmac_begin(&context->inner, &prepared);
    context->inner.in_use = ECC_HASH_IN_USE;
    ecc_copy_bytes(context->outer, prepared.states[ECC_HMAC_OUTER], ecc_sha_block_size(hash) / 2);
    return ECC_OK;
}

ecc_status ecc_hmac_start(ecc_hmac_context *context, ecc_hash_id hash, const uint8_t *key,
                          size_t key_size) {
    ECC_RETURN_WIPED(ecc_do_hmac_start, ECC_STACK_TO_MAC, (context, hash, key, key_size),
                     (uint8_t *)context, sizeof *context);
}

ecc_status ecc_hmac_update(ecc_hmac_context *context, const uint8_t *data, size_t data_size) {
    ECC_TRY(ecc_check_buffer(context, sizeof *context));
    return ecc_conclude(ecc_hash_update(&context->inner, data, data_size), (uint8_t *)context,
                        sizeof *context);
}

ECC_WIPED(ecc_do_hmac_finish)
ecc_status ecc_do_hmac_finish(ecc_hmac_context *context, uint8_t *mac, size_t mac_size) {
    ecc_hmac_key prepared;
    ECC_TRY(ecc_check_buffer(context, sizeof *context));
    ECC_TRY(ecc_hash_check_update(&context->inner, NULL, 0));
    prepared.hash = (ecc_hash_id)context->inner.hash;
    ECC_SET_HELPER(&prepared, ECC_NO_HELPER);
    ECC_TRY(ecc_hash_check_digest(prepared.hash, mac, mac_size));
    ecc_copy_bytes(prepared.states[ECC_HMAC_OUTER], context->outer,
                   ecc_sha_block_size(prepared.hash) / 2);
    ecc_hmac_end(&context->inner, &prepared, mac);
    return ECC_OK;
}

ecc_status ecc_hmac_finish(ecc_hmac_context *context, uint8_t *mac, size_t mac_size) {
    const ecc_status status = ecc_do_hmac_finish(context, mac, mac_size);
    ecc_wipe(context, sizeof *context);
    ECC_WIPE_AFTER(ecc_do_hmac_finish, ECC_STACK_TO_MAC);
    return ecc_conclude(status, mac, mac_size);
}

ecc_status ecc_hkdf_extract(ecc_hash_id hash, uint8_t *key, size_t key_size, const uint8_t *secret,
                            size_t secret_size, const uint8_t *salt, size_t salt_size) {
    return ecc_hmac(hash, key, key_size, salt, salt_size, secret, secret_size);
}

/* Does the work of ecc_hkdf_expand(), with room for a digest in `block`, which may hold the key. */
static inline __attribute__((always_inline)) ecc_status expand(ecc_hash_id hash, uint8_t *keys,
                                                               size_t keys_size, const uint8_t *key,
                                                               size_t key_size, const uint8_t *info,
                                                               size_t info_size, uint8_t *block) {
    const size_t size = ecc_hash_size(hash);
    ECC_TRY(ecc_check_buffer(keys, keys_size));
    ECC_TRY(ecc_check_buffer(info, info_size));
    if (keys_size > 255 * size) {
        return ECC_ERROR_OUTPUT_SIZE;
    }
    ECC_TRY(keys_size > size ? ecc_check_apart(keys, keys_size, info, info_size) : ECC_OK);
    ecc_hmac_key extracted;
    ecc_hash_context context;
    ecc_hmac_set_key(&extracted, hash, key, key_size);
    uint8_t counter = 1;
    for (size_t done = 0; done < keys_size; done += size, counter++) {
        ecc_hmac_begin(&context, &extracted);
        ecc_sha_absorb(&context, block, done ? size : 0);
        ecc_sha_absorb(&context, info, info_size);
        ecc_sha_absorb(&context, &counter, 1);
        ecc_hmac_end(&context, &extracted, block);
        memcpy(keys + done, block, keys_size - done < size ? keys_size - done : size);
    }
    return ECC_OK;
}

ECC_WIPED(ecc_do_hkdf_expand)
ecc_status ecc_do_hkdf_expand(ecc_hash_id hash, uint8_t *keys, size_t keys_size, const uint8_t *key,
                              size_t key_size, const uint8_t *info, size_t info_size) {
    uint8_t block[ECC_MAX_DIGEST_SIZE];
    ECC_TRY(ecc_hash_size(hash) ? ecc_check_buffer(key, key_size) : ECC_ERROR_HASH);
    ECC_TRY(key_size >= ecc_hash_size(hash) ? ECC_OK : ECC_ERROR_KEY_SIZE);
    return expand(hash, keys, keys_size, key, key_size, info, info_size, block);
}

ecc_status ecc_hkdf_expand(ecc_hash_id hash, uint8_t *keys, size_t keys_size, const uint8_t *key,
                           size_t key_size, const uint8_t *info, size_t info_size) {
    ECC_RETURN_WIPED(ecc_do_hkdf_expand, ECC_STACK_TO_CHAIN_MACS,
                     (hash, keys, keys_size, key, key_size, info, info_size), keys, keys_size);
}

ECC_WIPED(ecc_do_hkdf)
ecc_status ecc_do_hkdf(ecc_hash_id hash, uint8_t *keys, size_t keys_size, const uint8_t *secret,
                       size_t secret_size, const uint8_t *salt, size_t salt_size,
                       const uint8_t *info, size_t info_size) {
    const size_t size = ecc_hash_size(hash);
    uint8_t block[ECC_MAX_DIGEST_SIZE];
    ECC_TRY(ecc_do_hmac(hash, block, size, salt, salt_size, secret, secret_size));
    return expand(hash, keys, keys_size, block, size, info, info_size, block);
}

ecc_status ecc_hkdf(ecc_hash_id hash, uint8_t *keys, size_t keys_size, const uint8_t *secret,
                    size_t secret_size, const uint8_t *salt, size_t salt_size, const uint8_t *info,
                    size_t info_size) {
    ECC_RETURN_WIPED(ecc_do_hkdf, ECC_STACK_TO_CHAIN_MACS,
                     (hash, keys, keys_size, secret, secret_size, salt, salt_size, info, info_size),
                     keys, keys_size);
}
