/* The hashes of ecc_hash.h. Any of their inputs may be secret. */
#include "ecc_call.h"
#include "ecc_sha.h"

ecc_status ecc_hash_check_digest(uint32_t hash, const uint8_t *digest, size_t size) {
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
    const ecc_status status = ecc_hash_check_digest(hash_in_use(context), digest, size);
    if (status == ECC_OK) {
        ecc_sha_end(context, digest);
    }
    ecc_wipe(context, sizeof *context);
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
