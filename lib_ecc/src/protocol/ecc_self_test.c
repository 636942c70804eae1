#include "ecc_self_test.h"
#include "ecc_ed25519.h"
#include "ecc_protocol.h"
#include "ecc_random.h"
#include "ecc_x25519.h"

enum {
    INPUT_SIZE = 80,
    DIGEST_SIZE = 32,
    SCALAR = 4 * ECC_SCALAR_WORDS,
    COORDINATE = 4 * ECC_FE_WORDS
};

/* Returns ECC_OK if the result's SHA-256 digest starts with the answer, which is in ROM. */
static ecc_status compare(const uint8_t *answer, const uint8_t *result, size_t size) {
    uint8_t expected[ECC_ANSWER_SIZE], digest[DIGEST_SIZE];
    ecc_rom_copy(expected, answer, sizeof expected);
    ECC_TRY(ecc_hash(ECC_SHA256, digest, sizeof digest, result, size));
    return memcmp(digest, expected, sizeof expected) ? ECC_ERROR_SELF_TEST : ECC_OK;
}

/* Checks one enabled hash, by way of its HMAC. In this and each of the next tests, `input` is the
 * bytes 0, 1, ..., 79, and any status but ECC_OK is a failure. */
static ecc_status test_hash(ecc_hash_id hash, const uint8_t *input) {
    uint8_t mac[ECC_MAX_DIGEST_SIZE];
    const size_t size = ecc_hash_size(hash);
    ECC_TRY(ecc_hmac(hash, mac, size, input, INPUT_SIZE, input, INPUT_SIZE));
    return compare(ecc_hash_answer((int)hash), mac, size);
}

/* Checks that the random generator starts, reseeds and generates, as section 11.3 of SP 800-90A
 * asks. */
static ecc_status test_generator(const uint8_t *input) {
    enum { SEED_SIZE = 48, FRESH_SIZE = INPUT_SIZE - SEED_SIZE };
    uint8_t output[2 * DIGEST_SIZE];
    ecc_drbg drbg;
    ECC_TRY(ecc_drbg_start(&drbg, input, SEED_SIZE, NULL, 0));
    ECC_TRY(ecc_drbg_reseed(&drbg, input + SEED_SIZE, FRESH_SIZE, NULL, 0));
    ECC_TRY(ecc_drbg_generate(&drbg, output, sizeof output, NULL, 0));
    return compare(ecc_generator_answer, output, sizeof output);
}

/* Checks key generation, ECDH and signing on one enabled curve. Verification must accept that
 * signature, and refuse it for another digest. */
static ecc_status test_curve(ecc_curve_id curve, const uint8_t *input) {
    const size_t scalar = ecc_size(curve, ECC_SIZE_PRIVATE_KEY);
    const size_t coordinate = ecc_size(curve, ECC_SIZE_SHARED_SECRET), point = 1 + 2 * coordinate;
    uint8_t results[3 * SCALAR + 3 * COORDINATE + 1];
    uint8_t *key = results, *public_key = key + scalar, *secret = public_key + point;
    uint8_t *signature = secret + coordinate;
    ECC_TRY(ecc_generate_key(curve, key, scalar, public_key, point, input,
                             ecc_size(curve, ECC_SIZE_ENTROPY)));
    ECC_TRY(ecc_ecdh(curve, secret, coordinate, key, scalar, public_key, point));
    ECC_TRY(ecc_sign(curve, signature, 2 * scalar, key, scalar, input, DIGEST_SIZE, ECC_SHA256,
                     NULL, 0));
    ECC_TRY(ecc_verify(curve, public_key, point, input, DIGEST_SIZE, signature, 2 * scalar));
    if (ecc_verify(curve, public_key, point, input + 1, DIGEST_SIZE, signature, 2 * scalar) !=
        ECC_ERROR_SIGNATURE_MISMATCH) {
        return ECC_ERROR_SELF_TEST;
    }
    return compare(ecc_curve_answer((int)curve), results, 3 * scalar + point + coordinate);
}

#if ECC_CONF_X25519
/* Checks X25519's public key and shared secret. */
static ecc_status test_x25519(const uint8_t *input) {
    uint8_t results[32 + 32];
    ECC_TRY(ecc_x25519_public_key(results, 32, input, 32));
    ECC_TRY(ecc_x25519(results + 32, 32, input, 32, results, 32));
    return compare(ecc_x25519_answer, results, sizeof results);
}
#else
#define test_x25519(input) ECC_OK
#endif

#if ECC_CONF_ED25519
/* Checks Ed25519's public key and signature. Verification must accept that signature, and refuse it
 * for a shorter message. */
static ecc_status test_ed25519(const uint8_t *input) {
    uint8_t results[32 + 64], *signature = results + 32;
    ecc_ed25519_key key;
    ECC_TRY(ecc_ed25519_load_key(&key, results, 32, input, 32));
    ECC_TRY(ecc_ed25519_sign(signature, 64, &key, input, INPUT_SIZE));
    ECC_TRY(ecc_ed25519_verify(results, 32, input, INPUT_SIZE, signature, 64));
    if (ecc_ed25519_verify(results, 32, input, INPUT_SIZE - 1, signature, 64) !=
        ECC_ERROR_SIGNATURE_MISMATCH) {
        return ECC_ERROR_SELF_TEST;
    }
    return compare(ecc_ed25519_answer, results, sizeof results);
}
#else
#define test_ed25519(input) ECC_OK
#endif

ecc_status ecc_self_test(void) {
    uint8_t input[INPUT_SIZE];
    for (size_t i = 0; i < sizeof input; i++) {
        input[i] = (uint8_t)i;
    }
    for (int id = 1; id <= ECC_LAST_CURVE || id <= ECC_SHA512; id++) {
        if ((ecc_hash_answer(id) && test_hash((ecc_hash_id)id, input) != ECC_OK) ||
            (ecc_curve_answer(id) && test_curve((ecc_curve_id)id, input) != ECC_OK)) {
            return ECC_ERROR_SELF_TEST;
        }
    }
    const int has_passed = test_generator(input) == ECC_OK && test_x25519(input) == ECC_OK &&
                           test_ed25519(input) == ECC_OK;
    return has_passed ? ECC_OK : ECC_ERROR_SELF_TEST;
}
