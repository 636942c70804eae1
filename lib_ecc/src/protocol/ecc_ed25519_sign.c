/* Ed25519's keys and signing (RFC 8032, 5.1.5 and 5.1.6): the steps, and the public functions. */
#include "ecc_protocol25519.h"
#include "ecc_seal.h"

#if ECC_CONF_ED25519

enum { BYTES = ECC_25519_SIZE, SIGNATURE_SIZE = 2 * BYTES, DIGEST_SIZE = 64 };
enum { SHORT = ECC_ED25519_SHORT_MESSAGE, SEALED_SIZE = offsetof(ecc_ed25519_key, seal) };

/* r = prefix ^ scalar ^ public key. A key holds its prefix in that form, and the same sum gives the
 * prefix back. So a key whose public half has been swapped also signs with another nonce, even if
 * it has a right seal, and its signatures are merely wrong. */
static void bind_prefix(uint8_t *r, const uint8_t *prefix, const ecc_ed25519_key *key) {
    for (size_t i = 0; i < BYTES; i++) {
        r[i] = prefix[i] ^ key->scalar[i] ^ key->public_key[i];
    }
}

/* Starts a SHA-512 with those bytes. */
static void begin_hash(ecc_hash_context *context, const uint8_t *head, size_t head_size,
                       ecc_hash_helper helper) {
    ecc_sha_begin(context, ECC_SHA512);
    ECC_SET_HELPER(context, helper);
    ecc_sha_absorb(context, head, head_size);
}

/* digest = SHA-512(head || message). */
static void hash(uint8_t digest[DIGEST_SIZE], const uint8_t *head, size_t head_size,
                 const uint8_t *message, size_t message_size, ecc_hash_helper helper) {
    ecc_hash_context context;
    begin_hash(&context, head, head_size, helper);
    ecc_sha_absorb(&context, message, message_size);
    ecc_sha_end(&context, digest);
}

/* Makes the job's point affine, checks it, and encodes it. */
static ecc_status encode_multiple(uint8_t bytes[BYTES], ecc_ed25519_job *job) {
    ecc_edwards_scale_to_affine(&job->point);
    ECC_TRY(ecc_edwards_check_multiple(&job->point));
    ecc_edwards_encode(bytes, &job->point);
    return ECC_OK;
}

ecc_status ecc_ed25519_load_prepare(ecc_ed25519_job *job, const ecc_ed25519_key *key,
                                    const uint8_t *public_key, size_t public_key_size,
                                    const uint8_t *seed, size_t seed_size) {
    ECC_TRY(ecc_check_buffer(key, sizeof *key));
    ECC_TRY(ecc_check_size(public_key, public_key_size, BYTES, ECC_ERROR_OUTPUT_SIZE));
    ECC_TRY(ecc_check_size(seed, seed_size, BYTES, ECC_ERROR_KEY_SIZE));
    hash(job->digest, seed, BYTES, NULL, 0, ECC_NO_HELPER);
    ecc_25519_base_scalar(job->k, job->digest);
    return ECC_OK;
}

ecc_status ecc_ed25519_load_finish(ecc_ed25519_job *job, ecc_ed25519_key *key,
                                   uint8_t *public_key) {
    ECC_TRY(encode_multiple(key->public_key, job));
    ecc_25519_write(key->scalar, job->k);
    bind_prefix(key->prefix, job->digest + BYTES, key);
    key->seal = ecc_seal(key, SEALED_SIZE);
    memcpy(public_key, key->public_key, BYTES);
    return ECC_OK;
}

ecc_status ecc_ed25519_sign_prepare(ecc_ed25519_signing *signing, const uint8_t *signature,
                                    size_t signature_size, const ecc_ed25519_key *key,
                                    const uint8_t *message, size_t message_size) {
    ecc_ed25519_key *own = &signing->key;
    ECC_TRY(ecc_check_size(signature, signature_size, SIGNATURE_SIZE, ECC_ERROR_OUTPUT_SIZE));
    ECC_TRY(ecc_check_buffer(key, sizeof *key));
    ECC_TRY(ecc_check_buffer(message, message_size));
    ecc_copy_bytes(own, key, sizeof *own);
    ECC_TRY(ecc_check_seal(own, SEALED_SIZE, own->seal));
    bind_prefix(own->prefix, own->prefix, own);
    if (message_size > 0 && message_size <= SHORT) {
        ecc_copy_bytes(signing->text, message, message_size);
        message = signing->text;
    }
    signing->message = message;
    signing->message_size = message_size;
    return ECC_OK;
}

void ecc_ed25519_find_nonce(ecc_ed25519_signing *signing, ecc_hash_helper helper) {
    hash(signing->job.digest, signing->key.prefix, BYTES, signing->message, signing->message_size,
         helper);
    ecc_25519_reduce_digest(signing->job.k, signing->job.digest);
}

/* challenge = SHA-512(head || message), for a message that is too long to copy whole. Returns
 * ECC_ERROR_CHANGED if the message is no longer the one that the nonce came from.
 *
 * Each piece is copied once, and goes both into the challenge and into the nonce's hash, which is
 * worked out again. If that comes out as before, the nonce belongs to the very bytes that the
 * challenge has. Whether it does is declassified. */
static __attribute__((noinline)) ecc_status ecc_hash_long_message(ecc_ed25519_signing *signing,
                                                                  uint8_t challenge[DIGEST_SIZE],
                                                                  const uint8_t head[2 * BYTES],
                                                                  ecc_hash_helper helper) {
    const uint8_t *message = signing->message;
    ecc_hash_context for_challenge, for_nonce;
    begin_hash(&for_challenge, head, (size_t)2 * BYTES, helper);
    begin_hash(&for_nonce, signing->key.prefix, BYTES, helper);
    for (size_t left = signing->message_size, size; left > 0; left -= size, message += size) {
        size = left < SHORT ? left : SHORT;
        ecc_copy_bytes(signing->text, message, size);
        ecc_sha_absorb(&for_challenge, signing->text, size);
        ecc_sha_absorb(&for_nonce, signing->text, size);
    }
    ecc_sha_end(&for_challenge, challenge);
    ecc_sha_end(&for_nonce, signing->text);
    ecc_word difference = 0;
    for (size_t i = 0; i < DIGEST_SIZE; i++) {
        difference |= (ecc_word)(signing->text[i] ^ signing->job.digest[i]);
    }
    return ecc_declassify(ecc_word_equal(difference, 0)) ? ECC_OK : ECC_ERROR_CHANGED;
}

/* S = r + H(R, A, M) a. The signature is written last, as it may overlap the message. */
ecc_status ecc_ed25519_sign_finish(ecc_ed25519_signing *signing, uint8_t *signature,
                                   ecc_hash_helper helper) {
    uint8_t head[2 * BYTES], challenge[DIGEST_SIZE];
    ecc_scalar s, a;
    ecc_curve group;
    ECC_TRY(encode_multiple(head, &signing->job));
    memcpy(head + BYTES, signing->key.public_key, BYTES);
    if (signing->message_size <= SHORT) {
        hash(challenge, head, sizeof head, signing->text, signing->message_size, helper);
    } else {
        ECC_TRY(ecc_hash_long_message(signing, challenge, head, helper));
    }
    ecc_25519_reduce_digest(s, challenge);
    ecc_25519_read(a, signing->key.scalar);
    ecc_edwards_load_group(&group);
    ecc_scalar_product(&group, s, s, a);
    ecc_scalar_add(&group, s, s, signing->job.k);
    memcpy(signature, head, BYTES);
    ecc_25519_write(signature + BYTES, s);
    return ECC_OK;
}

ECC_WIPED(ecc_do_ed25519_load_key)
ecc_status ecc_do_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                   size_t public_key_size, const uint8_t *seed, size_t seed_size) {
    ecc_ed25519_job job;
    ECC_TRY(ecc_ed25519_load_prepare(&job, key, public_key, public_key_size, seed, seed_size));
    ecc_edwards_mul_base(&job.point, job.k, ECC_SECRET);
    ecc_25519_invert(job.point.z);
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

ECC_WIPED(ecc_do_ed25519_sign)
ecc_status ecc_do_ed25519_sign(uint8_t *signature, size_t signature_size,
                               const ecc_ed25519_key *key, const uint8_t *message,
                               size_t message_size) {
    ecc_ed25519_signing signing;
    ECC_TRY(
        ecc_ed25519_sign_prepare(&signing, signature, signature_size, key, message, message_size));
    ecc_ed25519_find_nonce(&signing, ECC_NO_HELPER);
    ecc_edwards_mul_base(&signing.job.point, signing.job.k, ECC_SECRET);
    ecc_25519_invert(signing.job.point.z);
    return ecc_ed25519_sign_finish(&signing, signature, ECC_NO_HELPER);
}

ecc_status ecc_ed25519_sign(uint8_t *signature, size_t signature_size, const ecc_ed25519_key *key,
                            const uint8_t *message, size_t message_size) {
    ECC_RETURN_WIPED(ecc_do_ed25519_sign, ECC_STACK_TO_SIGN_ED25519,
                     (signature, signature_size, key, message, message_size), signature,
                     signature_size);
}

#endif
