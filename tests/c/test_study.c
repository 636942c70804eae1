/* The published methods of ecc_study.h, on one core and on several. */
#include "ecc_chain.h"
#include "ecc_par_study.h"
#include "support.h"

static uint8_t key[MAX_SCALAR], point[MAX_POINT], expected[MAX_POINT], actual[MAX_POINT];
static ecc_study_chain chain;

static void test_the_euclidean_chain_for_34(void) {
    /* The paper leaves the last step, from 19 to 34, out of its list. */
    static const uint8_t papers[] = {1, 0, 0, 1, 1, 0, 0};
    const ecc_word k = 34, g = 19, sharing_a_factor = 20;
    uint8_t steps[16];
    TEST_ASSERT_EQUAL_UINT(7, ecc_euclid_steps_var(steps, 16, &k, &g, 1));
    SAME(papers, steps, 7);
    TEST_ASSERT_GREATER_THAN_UINT(6, ecc_euclid_steps_var(steps, 6, &k, &g, 1));
    TEST_ASSERT_GREATER_THAN_UINT(16, ecc_euclid_steps_var(steps, 16, &k, &sharing_a_factor, 1));
    /* The search finds g = 21, and so the Fibonacci numbers. */
    TEST_ASSERT_EQUAL_UINT(6, ecc_euclid_search_var(chain.digits, &k, 1));
    ALL(0, chain.digits, 6);
}

static void test_the_zeckendorf_digits_of_17(void) {
    static const uint8_t papers[] = {1, 0, 0, 1, 0, 1};
    const ecc_word k = 17;
    ecc_word shifted;
    uint8_t digits[8];
    TEST_ASSERT_EQUAL_UINT(6, ecc_zeckendorf_var(digits, &shifted, &k, 1));
    SAME(papers, digits, 6);
    TEST_ASSERT_EQUAL_UINT(8 + 2 + 1, shifted);
}

static void test_each_method_and_group(void) {
    static const int scalars[] = {0, 1, 2, 17, 34, -2, -1}; /* 0 stands for a random one */
    generator_bytes(point);
    for (unsigned i = 0; i < sizeof scalars / sizeof *scalars; i++) {
        scalars[i] ? small_scalar(key, scalars[i]) : random_key(key);
        OK(ecc_public_key(id, expected, point_size, key, scalar_size));
        for (ecc_study_method m = ECC_DOUBLE_ADD_VAR; m <= ECC_FIBONACCI_BALANCED_VAR; m++) {
            const unsigned size = 1 + (i + m) % 3, cores = 1 + (i + 2 * m) % 4;
            const ecc_status status = ecc_study_recode(id, &chain, key, scalar_size, m, size);
            if (ecc_curve_is_binary(&curve) && (size > 1 || m > ECC_DOUBLE_ADD_ALWAYS)) {
                REFUSED(ECC_ERROR_METHOD, status);
                continue;
            }
            OK(status);
            OK(ecc_par_study_follow(id, actual, point_size, &chain, point, point_size, cores));
            SAME(expected, actual, point_size);
        }
    }
}

static void test_a_chain_that_failed_is_not_followed(void) {
    generator_bytes(point);
    random_key(key);
    OK(ecc_study_recode(id, &chain, key, scalar_size, ECC_DOUBLE_ADD_VAR, 1));
    REFUSED(ECC_ERROR_METHOD,
            ecc_study_recode(id, &chain, key, scalar_size, ECC_DOUBLE_ADD_VAR, 4));
    REFUSED(ECC_ERROR_METHOD, ecc_study_follow(id, actual, point_size, &chain, point, point_size));
    ALL(0, actual, point_size);
    small_scalar(key, 0);
    REFUSED(ECC_ERROR_KEY_RANGE,
            ecc_study_recode(id, &chain, key, scalar_size, ECC_DOUBLE_ADD_VAR, 1));
}

static void test_the_products_in_gf163_agree(void) {
    static const ecc_study_product combas[] = {ECC_COMBA_8, ECC_COMBA_16, ECC_COMBA_32};
    uint8_t a[21], b[21], by_comb[41], product[41];
    for (unsigned round = 0; round < 8; round++) {
        const size_t size = round % 2 ? 21 : 41;
        random_bytes(a, 21);
        random_bytes(b, 21);
        if (round < 2) {
            memset(a, 0xff, 21);
            memset(b, 0xff, 21);
        }
        a[0] &= 7;
        b[0] &= 7;
        OK(ecc_study_gf163_product(by_comb, size, a, 21, b, 21, ECC_COMB_VAR));
        for (unsigned i = 0; i < 3; i++) {
            OK(ecc_par_study_gf163_product(product, size, a, 21, b, 21, combas[i], 1 + round));
            SAME(by_comb, product, size);
        }
    }
    REFUSED(ECC_ERROR_OUTPUT_SIZE, ecc_study_gf163_product(product, 40, a, 21, b, 21, ECC_COMBA_8));
    REFUSED(ECC_ERROR_METHOD,
            ecc_par_study_gf163_product(product, 21, a, 21, b, 21, ECC_COMB_VAR, 2));
    a[0] = 8;
    REFUSED(ECC_ERROR_POINT_ENCODING,
            ecc_study_gf163_product(product, 21, a, 21, b, 21, ECC_COMBA_8));
}

void run_tests(void) {
    RUN_TEST(test_the_euclidean_chain_for_34);
    RUN_TEST(test_the_zeckendorf_digits_of_17);
    RUN_TEST(test_each_method_and_group);
    RUN_TEST(test_a_chain_that_failed_is_not_followed);
    RUN_TEST(test_the_products_in_gf163_agree);
}
