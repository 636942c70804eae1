/* Ed25519's keys and signing (RFC 8032, 5.1.5 and 5.1.6): the steps, and the public functions. */
#include "ecc_protocol25519.h"
#include "ecc_sha.h"

#if ECC_CONF_ED25519

enum { BYTES = ECC_25519_SIZE, SIGNATURE_SIZE = 2 * BYTES };

/* A key holds its prefix with the other two members added in, and this adds them in or takes them
 * out. So a key whose public half has been damaged or swapped also signs with another nonce, and
 * its signatures are merely wrong. */
static void bind_prefix(uint8_t *r, const uint8_t *prefix, const ecc_ed25519_key *key) {
    for (size_t i = 0; i < BYTES; i++) {
        r[i] = prefix[i] ^ key->scalar[i] ^ key->public_key[i];
    }
}

/* The SHA-512 of a head and a message. */
static void hash(ecc_ed25519_job *job, const uint8_t *head, size_t head_size,
                 const uint8_t *message, size_t message_size) {
    ecc_hash_context context;
    ecc_sha_begin(&context, ECC_SHA512);
    ecc_sha_absorb(&context, head, head_size);
    ecc_sha_absorb(&context, message, message_size);
    ecc_sha_end(&context, job->digest);
}

ecc_status ecc_ed25519_load_prepare(ecc_ed25519_job *job, const ecc_ed25519_key *key,
                                    const uint8_t *public_key, size_t public_key_size,
                                    const uint8_t *seed, size_t seed_size) {
    ECC_TRY(ecc_check_buffer(key, sizeof *key));
    ECC_TRY(ecc_check_size(public_key, public_key_size, BYTES, ECC_ERROR_OUTPUT_SIZE));
    ECC_TRY(ecc_check_size(seed, seed_size, BYTES, ECC_ERROR_KEY_SIZE));
    hash(job, seed, BYTES, NULL, 0);
    ecc_25519_base_scalar(job->k, job->digest);
    return ECC_OK;
}

ecc_status ecc_ed25519_load_finish(const ecc_ed25519_job *job, ecc_ed25519_key *key,
                                   uint8_t *public_key) {
    ecc_25519_write(key->scalar, job->k);
    ecc_edwards_encode(key->public_key, &job->point);
    bind_prefix(key->prefix, job->digest + BYTES, key);
    key->is_loaded = 1;
    memcpy(public_key, key->public_key, BYTES);
    return ECC_OK;
}

ecc_status ecc_ed25519_sign_prepare(ecc_ed25519_job *job, const uint8_t *signature,
                                    size_t signature_size, const ecc_ed25519_key *key,
                                    const uint8_t *message, size_t message_size) {
    uint8_t prefix[BYTES];
    ECC_TRY(ecc_check_size(signature, signature_size, SIGNATURE_SIZE, ECC_ERROR_OUTPUT_SIZE));
    ECC_TRY(ecc_check_buffer(key, sizeof *key));
    ECC_TRY(ecc_check_buffer(message, message_size));
    /* A caller may mark the whole key as secret. */
    if (!ecc_declassify(ecc_word_equal(key->is_loaded, 1))) {
        return ECC_ERROR_STATE;
    }
    bind_prefix(prefix, key->prefix, key);
    hash(job, prefix, sizeof prefix, message, message_size);
    ecc_25519_reduce_scalar(job->k, job->digest, sizeof job->digest);
    return ECC_OK;
}

/* S = r + H(R, A, M) a. The signature is written last, as it may overlap the message. */
ecc_status ecc_ed25519_sign_finish(ecc_ed25519_job *job, uint8_t *signature,
                                   const ecc_ed25519_key *key, const uint8_t *message,
                                   size_t message_size) {
    uint8_t head[2 * BYTES];
    ecc_scalar s, a;
    ecc_curve group;
    ecc_edwards_encode(head, &job->point);
    memcpy(head + BYTES, key->public_key, BYTES);
    hash(job, head, sizeof head, message, message_size);
    ecc_25519_reduce_scalar(s, job->digest, sizeof job->digest);
    ecc_25519_read(a, key->scalar);
    ecc_edwards_load_group(&group);
    ecc_scalar_product(&group, s, s, a);
    ecc_scalar_add(&group, s, s, job->k);
    memcpy(signature, head, BYTES);
    ecc_25519_write(signature + BYTES, s);
    return ECC_OK;
}

ECC_WIPED ecc_status ecc_do_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                             size_t public_key_size, const uint8_t *seed,
                                             size_t seed_size) {
    ecc_ed25519_job job;
    ECC_TRY(ecc_ed25519_load_prepare(&job, key, public_key, public_key_size, seed, seed_size));
    ecc_edwards_mul_base(&job.point, job.k, ECC_SECRET);
    return ecc_ed25519_load_finish(&job, key, public_key);
}

ecc_status ecc_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key, size_t public_key_size,
                                const uint8_t *seed, size_t seed_size) {
    const ecc_status status =
        ecc_do_ed25519_load_key(key, public_key, public_key_size, seed, seed_size);
    ECC_WIPE_AFTER(ecc_do_ed25519_load_key, ECC_STACK_FOR_ED25519);
    return ecc_conclude(ecc_conclude(status, (uint8_t *)key, sizeof *key), public_key,
                        public_key_size);
}

ECC_WIPED ecc_status ecc_do_ed25519_sign(uint8_t *signature, size_t signature_size,
                                         const ecc_ed25519_key *key, const uint8_t *message,
                                         size_t message_size) {
    ecc_ed25519_job job;
    ECC_TRY(ecc_ed25519_sign_prepare(&job, signature, signature_size, key, message, message_size));
    ecc_edwards_mul_base(&job.point, job.k, ECC_SECRET);
    return ecc_ed25519_sign_finish(&job, signature, key, message, message_size);
}

ecc_status ecc_ed25519_sign(uint8_t *signature, size_t signature_size, const ecc_ed25519_key *key,
                            const uint8_t *message, size_t message_size) {
    ECC_RETURN_WIPED(ecc_do_ed25519_sign, ECC_STACK_FOR_ED25519,
                     (signature, signature_size, key, message, message_size), signature,
                     signature_size);
}

#endif
