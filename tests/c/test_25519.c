/* X25519 and Ed25519: every core count gives lib_ecc's bytes, and what C callers can get wrong. */
#include "ecc_par_25519.h"
#include "ecc_seal.h"
#include "support.h"

static uint8_t secret[32], peer[32], message[200], expected[64], actual[64];

static void test_every_core_count(void) {
    for (unsigned cores = 1; cores <= ECC_PAR_CONF_MAX_CORES + 1; cores++) {
        ecc_ed25519_key key;
        random_bytes(secret, 32);
        random_bytes(peer, 32);
        random_bytes(message, sizeof message);
        OK(ecc_x25519_public_key(expected, 32, secret, 32));
        OK(ecc_x25519(expected + 32, 32, secret, 32, peer, 32));
        OK(ecc_par_x25519_public_key(actual, 32, secret, 32, cores));
        OK(ecc_par_x25519(actual + 32, 32, secret, 32, peer, 32, cores));
        SAME(expected, actual, 64);

        OK(ecc_ed25519_load_key(&key, peer, 32, secret, 32));
        OK(ecc_ed25519_sign(expected, 64, &key, message, sizeof message));
        OK(ecc_par_ed25519_load_key(&key, actual, 32, secret, 32, cores));
        SAME(peer, actual, 32);
        OK(ecc_par_ed25519_sign(actual, 64, &key, message, sizeof message, cores));
        SAME(expected, actual, 64);
        OK(ecc_par_ed25519_verify(peer, 32, message, sizeof message, actual, 64, cores));
        REFUSED(ECC_ERROR_SIGNATURE_MISMATCH,
                ecc_par_ed25519_verify(peer, 32, message, 199, actual, 64, cores));
    }
}

static void test_outputs_may_overlap_inputs(void) {
    ecc_ed25519_key key;
    OK(ecc_x25519(expected, 32, secret, 32, peer, 32));
    memcpy(actual + 1, secret, 32);
    OK(ecc_x25519(actual + 2, 32, actual + 1, 32, peer, 32));
    SAME(expected, actual + 2, 32);
    memcpy(actual, secret, 32);
    OK(ecc_ed25519_load_key(&key, actual + 1, 32, actual, 32));
    OK(ecc_ed25519_load_key(&key, peer, 32, secret, 32));
    SAME(peer, actual + 1, 32);
    OK(ecc_ed25519_sign(expected, 64, &key, message, sizeof message));
    OK(ecc_ed25519_sign(message + 3, 64, &key, message, sizeof message));
    SAME(expected, message + 3, 64);
}

static void test_a_damaged_key_signs_with_another_nonce(void) {
    ecc_ed25519_key key;
    OK(ecc_ed25519_load_key(&key, peer, 32, secret, 32));
    OK(ecc_ed25519_sign(expected, 64, &key, NULL, 0));
    key.public_key[7] ^= 1;
    REFUSED(ECC_ERROR_STATE, ecc_ed25519_sign(actual, 64, &key, NULL, 0));
    key.seal = ecc_seal(&key, offsetof(ecc_ed25519_key, seal));
    OK(ecc_ed25519_sign(actual, 64, &key, NULL, 0));
    TEST_ASSERT_TRUE(memcmp(expected, actual, 32) != 0);

    REFUSED(ECC_ERROR_KEY_SIZE, ecc_ed25519_load_key(&key, peer, 32, secret, 31));
    ALL(0, &key, sizeof key);
    REFUSED(ECC_ERROR_STATE, ecc_ed25519_sign(actual, 64, &key, NULL, 0));
    ALL(0, actual, 64);
    REFUSED(ECC_ERROR_NULL, ecc_ed25519_sign(actual, 64, NULL, NULL, 0));
    REFUSED(ECC_ERROR_NULL, ecc_ed25519_load_key(NULL, peer, 32, secret, 32));
    REFUSED(ECC_ERROR_CORES, ecc_par_ed25519_load_key(&key, peer, 32, secret, 32, 0));
}

static void test_a_verifier_is_spent_once_it_has_failed_or_finished(void) {
    ecc_ed25519_key key;
    ecc_ed25519_verifier verifier;
    OK(ecc_ed25519_load_key(&key, peer, 32, secret, 32));
    OK(ecc_ed25519_sign(actual, 64, &key, message, sizeof message));
    for (size_t cut = 0; cut <= sizeof message; cut += 64) {
        OK(ecc_ed25519_verify_start(&verifier, peer, 32, actual, 64));
        OK(ecc_ed25519_verify_update(&verifier, message, cut));
        OK(ecc_ed25519_verify_update(&verifier, message + cut, sizeof message - cut));
        OK(ecc_par_ed25519_verify_finish(&verifier, 2));
        REFUSED(ECC_ERROR_STATE, ecc_ed25519_verify_finish(&verifier));
    }
    OK(ecc_ed25519_verify_start(&verifier, peer, 32, actual, 64));
    OK(ecc_ed25519_verify_update(&verifier, message, sizeof message));
    REFUSED(ECC_ERROR_NULL, ecc_ed25519_verify_update(&verifier, NULL, 1));
    REFUSED(ECC_ERROR_STATE, ecc_ed25519_verify_finish(&verifier));
    OK(ecc_ed25519_verify_start(&verifier, peer, 32, actual, 64));
    REFUSED(ECC_ERROR_SIGNATURE_ENCODING,
            ecc_ed25519_verify_start(&verifier, peer, 32, actual, 63));
    REFUSED(ECC_ERROR_STATE, ecc_ed25519_verify_update(&verifier, message, 1));
    REFUSED(ECC_ERROR_NULL, ecc_ed25519_verify_finish(NULL));
}

void run_tests(void) {
    RUN_TEST(test_every_core_count);
    RUN_TEST(test_outputs_may_overlap_inputs);
    RUN_TEST(test_a_damaged_key_signs_with_another_nonce);
    RUN_TEST(test_a_verifier_is_spent_once_it_has_failed_or_finished);
}
