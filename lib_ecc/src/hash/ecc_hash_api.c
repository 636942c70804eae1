/* The functions of ecc_hash.h. Any of their inputs may be secret. */
#include "ecc_call.h"
#include "ecc_hmac.h"

/* Returns ECC_OK if the hash is enabled and the buffer has the size of its digest. Otherwise it
 * returns ECC_ERROR_HASH, ECC_ERROR_NULL or ECC_ERROR_OUTPUT_SIZE. */
static ecc_status check_digest(uint32_t hash, const uint8_t *digest, size_t size) {
    const size_t expected = ecc_hash_size((ecc_hash_id)hash);
    ECC_TRY(expected ? ecc_check_buffer(digest, size) : ECC_ERROR_HASH);
    return size == expected ? ECC_OK : ECC_ERROR_OUTPUT_SIZE;
}

ecc_status ecc_hash_start(ecc_hash_context *context, ecc_hash_id hash) {
    ECC_TRY(ecc_check_buffer(context, sizeof *context));
    if (!ecc_hash_size(hash)) {
        return ecc_conclude(ECC_ERROR_HASH, (uint8_t *)context, sizeof *context);
    }
    ecc_sha_begin(context, hash);
    context->in_use = ECC_HASH_IN_USE;
    return ECC_OK;
}

/* Returns the hash that a caller's context is in use for, or else 0, which is no hash. */
static uint32_t hash_in_use(const ecc_hash_context *context) {
    return context->in_use == ECC_HASH_IN_USE ? context->hash : 0;
}

ecc_status ecc_hash_check_update(const ecc_hash_context *context, const uint8_t *data,
                                 size_t size) {
    ECC_TRY(ecc_check_buffer(context, sizeof *context));
    return ecc_hash_size((ecc_hash_id)hash_in_use(context)) ? ecc_check_buffer(data, size)
                                                            : ECC_ERROR_HASH;
}

ECC_WIPED(ecc_do_hash_update)
ecc_status ecc_do_hash_update(ecc_hash_context *context, const uint8_t *data, size_t size) {
    ECC_TRY(ecc_hash_check_update(context, data, size));
    ecc_sha_absorb(context, data, size);
    return ECC_OK;
}

ecc_status ecc_hash_update(ecc_hash_context *context, const uint8_t *data, size_t data_size) {
    ECC_RETURN_WIPED(ecc_do_hash_update, ECC_STACK_TO_HASH, (context, data, data_size),
                     (uint8_t *)context, sizeof *context);
}

ECC_WIPED(ecc_do_hash_finish)
ecc_status ecc_do_hash_finish(ecc_hash_context *context, uint8_t *digest, size_t size) {
    ECC_TRY(ecc_check_buffer(context, sizeof *context));
    const ecc_status status = check_digest(hash_in_use(context), digest, size);
    if (status == ECC_OK) {
        ecc_sha_end(context, digest);
    }
    memset(context, 0, sizeof *context);
    __asm__ volatile("" : : "r"(context) : "memory"); /* even if the context is about to die */
    return status;
}

ecc_status ecc_hash_finish(ecc_hash_context *context, uint8_t *digest, size_t digest_size) {
    ECC_RETURN_WIPED(ecc_do_hash_finish, ECC_STACK_TO_HASH, (context, digest, digest_size), digest,
                     digest_size);
}

ecc_status ecc_hash(ecc_hash_id hash, uint8_t *digest, size_t digest_size, const uint8_t *data,
                    size_t data_size) {
    ecc_hash_context context;
    ecc_status status = ecc_hash_start(&context, hash);
    status = status != ECC_OK ? status : ecc_hash_update(&context, data, data_size);
    status = status != ECC_OK ? status : ecc_hash_finish(&context, digest, digest_size);
    return ecc_conclude(status, digest, digest_size);
}

ECC_WIPED(ecc_do_hmac)
ecc_status ecc_do_hmac(ecc_hash_id hash, uint8_t *mac, size_t mac_size, const uint8_t *key,
                       size_t key_size, const uint8_t *data, size_t data_size) {
    ECC_TRY(check_digest(hash, mac, mac_size));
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

ECC_WIPED(ecc_do_hkdf)
ecc_status ecc_do_hkdf(ecc_hash_id hash, uint8_t *keys, size_t keys_size, const uint8_t *secret,
                       size_t secret_size, const uint8_t *salt, size_t salt_size,
                       const uint8_t *info, size_t info_size) {
    const size_t size = ecc_hash_size(hash);
    uint8_t block[ECC_MAX_DIGEST_SIZE];
    ECC_TRY(ecc_do_hmac(hash, block, size, salt, salt_size, secret, secret_size));
    ECC_TRY(ecc_check_buffer(keys, keys_size));
    ECC_TRY(ecc_check_buffer(info, info_size));
    if (keys_size > 255 * size) {
        return ECC_ERROR_OUTPUT_SIZE;
    }
    ECC_TRY(keys_size > size ? ecc_check_apart(keys, keys_size, info, info_size) : ECC_OK);
    ecc_hmac_key extracted;
    ecc_hash_context context;
    ecc_hmac_set_key(&extracted, hash, block, size);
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

ecc_status ecc_hkdf(ecc_hash_id hash, uint8_t *keys, size_t keys_size, const uint8_t *secret,
                    size_t secret_size, const uint8_t *salt, size_t salt_size, const uint8_t *info,
                    size_t info_size) {
    ECC_RETURN_WIPED(ecc_do_hkdf, ECC_STACK_TO_CHAIN_MACS,
                     (hash, keys, keys_size, secret, secret_size, salt, salt_size, info, info_size),
                     keys, keys_size);
}
