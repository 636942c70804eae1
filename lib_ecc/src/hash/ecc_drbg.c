/* HMAC_DRBG with SHA-256 (NIST SP 800-90A, 10.1.2). */
#include "ecc_hmac.h"
#include "ecc_random.h"
#include "ecc_seal.h"

enum { DIGEST_SIZE = ECC_SHA256_DIGEST_SIZE };

static const uint32_t most_bytes = 65536, most_requests = 0xffffffff;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} piece;

/* V = HMAC(K, V). In: `key` is drbg->key, prepared. */
static void advance(ecc_drbg *drbg, const ecc_hmac_key *key) {
    ecc_hash_context context;
    ecc_hmac_begin(&context, key);
    ecc_sha_absorb(&context, drbg->value, DIGEST_SIZE);
    ecc_hmac_end(&context, key, drbg->value);
}

/* Runs the standard's Update on `first` followed by `second`, either of which may be empty. That
 * renews both K and V. In and out: `key` is drbg->key, prepared. */
static void update(ecc_drbg *drbg, ecc_hmac_key *key, piece first, piece second) {
    const uint8_t rounds = first.size || second.size ? 2 : 1;
    for (uint8_t round = 0; round < rounds; round++) {
        ecc_hash_context context;
        ecc_hmac_begin(&context, key);
        ecc_sha_absorb(&context, drbg->value, DIGEST_SIZE);
        ecc_sha_absorb(&context, &round, 1);
        ecc_sha_absorb(&context, first.bytes, first.size);
        ecc_sha_absorb(&context, second.bytes, second.size);
        ecc_hmac_end(&context, key, drbg->key);
        ecc_hmac_set_key(key, ECC_SHA256, drbg->key, DIGEST_SIZE);
        advance(drbg, key);
    }
}

/* Ends a call that changed the generator: it stores `requests`, which is the standard's reseed
 * counter, and renews the seal. */
static void seal(ecc_drbg *drbg, uint32_t requests) {
    drbg->requests = requests;
    drbg->seal = ecc_seal(drbg, offsetof(ecc_drbg, seal));
}

/* Returns ECC_OK for a generator that a call has sealed, and otherwise ECC_ERROR_NULL or
 * ECC_ERROR_STATE. */
static ecc_status check_started(const ecc_drbg *drbg) {
    ECC_TRY(ecc_check_buffer(drbg, sizeof *drbg));
    return ecc_check_seal(drbg, offsetof(ecc_drbg, seal), drbg->seal);
}

/* Does the work of ecc_drbg_start() if `is_first` is set, and otherwise that of
 * ecc_drbg_reseed(). */
ECC_WIPED(ecc_do_drbg_seed)
ecc_status ecc_do_drbg_seed(ecc_drbg *drbg, const uint8_t *entropy, size_t entropy_size,
                            const uint8_t *extra, size_t extra_size, int is_first) {
    ecc_hmac_key key;
    ECC_TRY(is_first ? ecc_check_buffer(drbg, sizeof *drbg) : check_started(drbg));
    ECC_TRY(ecc_check_buffer(entropy, entropy_size));
    ECC_TRY(ecc_check_buffer(extra, extra_size));
    if (entropy_size < (is_first ? ECC_DRBG_SEED_SIZE : DIGEST_SIZE) ||
        ecc_declassify(ecc_is_blank(entropy, entropy_size))) {
        return ECC_ERROR_ENTROPY;
    }
    if (is_first) {
        memset(drbg->key, 0, DIGEST_SIZE);
        memset(drbg->value, 1, DIGEST_SIZE);
    }
    ecc_hmac_set_key(&key, ECC_SHA256, drbg->key, DIGEST_SIZE);
    update(drbg, &key, (piece){entropy, entropy_size}, (piece){extra, extra_size});
    seal(drbg, 1);
    return ECC_OK;
}

ecc_status ecc_drbg_start(ecc_drbg *drbg, const uint8_t *seed, size_t seed_size,
                          const uint8_t *personal, size_t personal_size) {
    ECC_RETURN_WIPED(ecc_do_drbg_seed, ECC_STACK_TO_MAC + 8,
                     (drbg, seed, seed_size, personal, personal_size, 1), (uint8_t *)drbg,
                     sizeof *drbg);
}

ecc_status ecc_drbg_reseed(ecc_drbg *drbg, const uint8_t *entropy, size_t entropy_size,
                           const uint8_t *extra, size_t extra_size) {
    ECC_RETURN_WIPED(ecc_do_drbg_seed, ECC_STACK_TO_MAC + 8,
                     (drbg, entropy, entropy_size, extra, extra_size, 0), NULL, 0);
}

ECC_WIPED(ecc_do_drbg_generate)
ecc_status ecc_do_drbg_generate(ecc_drbg *drbg, uint8_t *output, size_t output_size,
                                const uint8_t *extra, size_t extra_size) {
    const piece given = {extra, extra_size}, nothing = {NULL, 0};
    ecc_hmac_key key;
    ECC_TRY(check_started(drbg));
    ECC_TRY(ecc_check_buffer(output, output_size));
    ECC_TRY(ecc_check_buffer(extra, extra_size));
    ECC_TRY(ecc_check_apart(output, output_size, extra, extra_size));
    ECC_TRY(output_size <= most_bytes ? ECC_OK : ECC_ERROR_OUTPUT_SIZE);
    ECC_TRY(drbg->requests < most_requests ? ECC_OK : ECC_ERROR_ENTROPY);
    ecc_hmac_set_key(&key, ECC_SHA256, drbg->key, DIGEST_SIZE);
    if (extra_size) {
        update(drbg, &key, given, nothing);
    }
    for (size_t left = output_size, size; left > 0; left -= size, output += size) {
        size = left < DIGEST_SIZE ? left : DIGEST_SIZE;
        advance(drbg, &key);
        memcpy(output, drbg->value, size);
    }
    update(drbg, &key, given, nothing);
    seal(drbg, drbg->requests + 1);
    return ECC_OK;
}

ecc_status ecc_drbg_generate(ecc_drbg *drbg, uint8_t *output, size_t output_size,
                             const uint8_t *extra, size_t extra_size) {
    ECC_RETURN_WIPED(ecc_do_drbg_generate, ECC_STACK_TO_MAC + 32,
                     (drbg, output, output_size, extra, extra_size), output, output_size);
}
