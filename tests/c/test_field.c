/* The laws of each field. On the simulator they also set the kernels against the portable C. */
#include "ecc_comba.h"
#include "support.h"

enum { ROUNDS = 10 };

static const ecc_field *const field = &curve.field;

#define EQUAL(a, b) TEST_ASSERT_EQUAL_HEX32_ARRAY(a, b, field->words)

static void test_kernels_agree_with_portable_code(void) {
    ecc_fe a, b, fast, portable;
    for (int round = 0; round < ROUNDS; round++) {
        random_element(a);
        random_element(b);
        for (unsigned op = ECC_OP_MUL; op <= ECC_OP_COPY; op++) {
            ecc_fe_apply(field, fast, a, b, op);
            ecc_portable_apply(field, portable, a, b, op);
            EQUAL(portable, fast);
        }
    }
}

static void test_a_square_expands(void) {
    ecc_fe a, b, left, right;
    for (int round = 0; round < ROUNDS; round++) {
        random_element(a);
        random_element(b);
        ecc_fe_add(field, left, a, b);
        ecc_fe_sub(field, right, a, b);
        ecc_fe_mul(field, left, left, right);
        ecc_fe_sqr(field, a, a);
        ecc_fe_sqr(field, b, b);
        ecc_fe_sub(field, right, a, b);
        EQUAL(left, right);
    }
}

static void test_inverses(void) {
    ecc_fe a, inverse, one;
    ecc_fe_set_one(field, one);
    for (int round = 0; round < ROUNDS; round++) {
        random_element(a);
        ecc_fe_invert(field, inverse, a);
        ecc_fe_mul(field, a, a, inverse);
        EQUAL(one, a);
    }
    ecc_fe_set_zero(field, a);
    ecc_fe_invert(field, inverse, a);
    EQUAL(a, inverse);
}

static void test_columns_can_be_cut_anywhere(void) {
    const unsigned columns = 2U * field->words;
    ecc_fe a, b;
    ecc_product whole, halves;
    random_element(a);
    random_element(b);
    TEST_ASSERT_TRUE(ecc_comba_columns(field, whole, a, b, 0, columns) == 0);
    for (unsigned cut = 0; cut <= columns; cut++) {
        const uint64_t carry = ecc_comba_columns(field, halves, a, b, 0, cut);
        (void)ecc_comba_columns(field, halves, a, b, cut, columns);
        ecc_comba_merge(field, halves, cut, carry);
        TEST_ASSERT_EQUAL_HEX32_ARRAY(whole, halves, columns);
    }
}

static void test_scalar_division_undoes_a_product(void) {
    uint8_t bytes[MAX_SCALAR];
    ecc_scalar a, b, result;
    for (int round = 0; round < ROUNDS; round++) {
        random_key(bytes);
        TEST_ASSERT_TRUE(ecc_scalar_from_bytes(&curve, a, bytes));
        if (round < 3) {
            small_scalar(bytes, round ? round : -1);
        } else {
            random_key(bytes);
        }
        TEST_ASSERT_TRUE(ecc_scalar_from_bytes(&curve, b, bytes));
        ecc_scalar pair[2];
        ecc_scalar_product(&curve, pair[0], a, b);
        ecc_words_copy(pair[1], pair[0], curve.order_words);
        ecc_scalar_invert_var(&curve, result, b);
        ecc_scalar_montgomery(&curve, result, result, pair[0]);
        TEST_ASSERT_EQUAL_HEX32_ARRAY(a, result, curve.order_words);
        ecc_scalar_divide_pair(&curve, pair, b);
        ecc_scalar_from_montgomery(&curve, pair[0]);
        TEST_ASSERT_EQUAL_HEX32_ARRAY(a, pair[0], curve.order_words);
        TEST_ASSERT_EQUAL_HEX32_ARRAY(a, pair[1], curve.order_words);
    }
}

void run_tests(void) {
    RUN_TEST(test_kernels_agree_with_portable_code);
    RUN_TEST(test_a_square_expands);
    RUN_TEST(test_inverses);
    RUN_TEST(test_columns_can_be_cut_anywhere);
    RUN_TEST(test_scalar_division_undoes_a_product);
}
