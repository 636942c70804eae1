/* lib_ecc_par gives lib_ecc's bytes, on every core count. */
#include "support.h"

static uint8_t key[MAX_SCALAR], point[MAX_POINT], expected[MAX_POINT], actual[MAX_POINT];

static void test_scalar_multiplication(void) {
    generator_bytes(point);
    for (unsigned cores = 1; cores <= ECC_PAR_CONF_MAX_CORES + 1; cores++) {
        random_key(key);
        OK(ecc_scalar_mul(id, expected, point_size, key, scalar_size, point, point_size));
        OK(ecc_par_scalar_mul(id, actual, point_size, key, scalar_size, point, point_size, cores));
        SAME(expected, actual, point_size);
        OK(ecc_par_public_key(id, actual, point_size, key, scalar_size, cores));
        SAME(expected, actual, point_size);
    }
}

static void test_signatures(void) {
    const size_t size = 2 * scalar_size;
    uint8_t digest[DIGEST + 1];
    random_key(key);
    random_bytes(digest, sizeof digest);
    OK(ecc_public_key(id, point, point_size, key, scalar_size));
    OK(ecc_sign(id, expected, size, key, scalar_size, digest, DIGEST, ECC_SHA256, NULL, 0));
    for (unsigned cores = 2; cores <= 4; cores++) {
        OK(ecc_par_sign(id, actual, size, key, scalar_size, digest, DIGEST, ECC_SHA256, NULL, 0,
                        cores));
        SAME(expected, actual, size);
        OK(ecc_par_verify(id, point, point_size, digest, DIGEST, actual, size, cores));
        REFUSED(ECC_ERROR_SIGNATURE_MISMATCH,
                ecc_par_verify(id, point, point_size, digest + 1, DIGEST, actual, size, cores));
    }

    const ecc_par_signed_digest items[3] = {{point, point_size, digest, DIGEST, actual, size},
                                            {point, point_size, digest, DIGEST, actual, size - 1},
                                            {point, point_size, digest + 1, DIGEST, actual, size}};
    ecc_status statuses[3];
    REFUSED(ECC_ERROR_SIGNATURE_ENCODING, ecc_par_verify_batch(id, statuses, items, 3, 2));
    OK(statuses[0]);
    REFUSED(ECC_ERROR_SIGNATURE_MISMATCH, statuses[2]);
    OK(ecc_par_verify_batch(id, statuses, items, 1, 4));
    REFUSED(ECC_ERROR_CORES, ecc_par_verify_batch(id, statuses, items, 1, 0));
    REFUSED(ECC_ERROR_CORES, statuses[0]);
    OK(ecc_par_verify_batch(id, NULL, NULL, 0, 4));
    REFUSED(ECC_ERROR_CURVE, ecc_par_verify_batch((ecc_curve_id)0, NULL, NULL, 0, 4));
}

static void test_a_failed_call_leaves_zeros(void) {
    random_key(key);
    generator_bytes(point);
    memset(actual, 1, sizeof actual);
    REFUSED(ECC_ERROR_CORES, ecc_par_public_key(id, actual, point_size, key, scalar_size, 0));
    ALL(0, actual, point_size);
    memset(actual, 1, sizeof actual);
    order_bytes(key);
    REFUSED(ECC_ERROR_KEY_RANGE,
            ecc_par_ecdh(id, actual, coordinate_size, key, scalar_size, point, point_size, 4));
    ALL(0, actual, coordinate_size);
}

void run_tests(void) {
    RUN_TEST(test_scalar_multiplication);
    RUN_TEST(test_signatures);
    RUN_TEST(test_a_failed_call_leaves_zeros);
}
