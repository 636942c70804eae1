/* The Unity suite of `xecc test`: short enough for xsim, and it reaches every kind of kernel. */
#include "ecc_par.h"
#include "ecc_point.h"
#include "unity.h"

static const ecc_curve_id curves[] = {ECC_SECP128R1, ECC_K163};

void setUp(void) {}
void tearDown(void) {}

static void test_kernels_agree_with_portable_code(void) {
    for (size_t i = 0; i < sizeof curves / sizeof *curves; i++) {
        ecc_curve curve;
        ecc_point g;
        ecc_fe fast, portable;
        TEST_ASSERT_TRUE(ecc_curve_load(&curve, (int)curves[i]));
        ecc_point_generator(&curve, &g);
        for (unsigned op = ECC_OP_MUL; op <= ECC_OP_COPY; op++) {
            ecc_fe_apply(&curve.field, fast, g.x, g.y, op);
            ecc_portable_apply(&curve.field, portable, g.x, g.y, op);
            TEST_ASSERT_EQUAL_HEX32_ARRAY(portable, fast, curve.field.words);
        }
    }
}

static void test_known_answers(void) {
    TEST_ASSERT_EQUAL_INT(ECC_OK, ecc_self_test());
}

static void test_four_cores_agree_with_one(void) {
    static const uint8_t key[21] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    for (size_t i = 0; i < sizeof curves / sizeof *curves; i++) {
        const ecc_curve_id id = curves[i];
        const size_t k = ecc_size(id, ECC_SIZE_PRIVATE_KEY), p = ecc_size(id, ECC_SIZE_PUBLIC_KEY);
        uint8_t point[43], one[43], four[43];
        TEST_ASSERT_EQUAL_INT(ECC_OK, ecc_par_public_key(id, point, p, key, k, 4));
        TEST_ASSERT_EQUAL_INT(ECC_OK, ecc_scalar_mul(id, one, p, key, k, point, p));
        TEST_ASSERT_EQUAL_INT(ECC_OK, ecc_par_scalar_mul(id, four, p, key, k, point, p, 4));
        TEST_ASSERT_EQUAL_HEX8_ARRAY(one, four, p);
    }
}

/* RUN_TEST calls through a function pointer, whose stack xcc's linker cannot work out. */
#define RUN_DIRECTLY(test)                                                                         \
    do {                                                                                           \
        Unity.CurrentTestName = #test;                                                             \
        Unity.CurrentTestLineNumber = __LINE__;                                                    \
        Unity.NumberOfTests++;                                                                     \
        test();                                                                                    \
        UnityConcludeTest();                                                                       \
    } while (0)

int main(void) {
    UnityBegin("unit_tests.c");
    RUN_DIRECTLY(test_kernels_agree_with_portable_code);
    RUN_DIRECTLY(test_known_answers);
    RUN_DIRECTLY(test_four_cores_agree_with_one);
    (void)UnityEnd();
    return 0; /* the host reads the summary, since xrun may not pass a status on */
}
