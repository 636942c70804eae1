/* What the Unity tests share. Each test runs once for every enabled curve. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "ecc_par.h"
#include "ecc_protocol.h"
#include "unity.h"

enum { MAX_SCALAR = 4 * ECC_SCALAR_WORDS, MAX_POINT = 1 + 8 * ECC_FE_WORDS, DIGEST = 32 };

/* The curve in hand, and the sizes of its private keys, coordinates and points. */
extern ecc_curve_id id;
extern ecc_curve curve;
extern size_t scalar_size, coordinate_size, point_size;

#define OK(call) TEST_ASSERT_EQUAL_INT(ECC_OK, call)
#define REFUSED(status, call) TEST_ASSERT_EQUAL_INT(status, call)
#define SAME(expected, actual, size) TEST_ASSERT_EQUAL_HEX8_ARRAY(expected, actual, size)
#define ALL(byte, actual, size) TEST_ASSERT_EACH_EQUAL_HEX8(byte, actual, size)

/* Seeded, so that a failure repeats. */
void random_bytes(uint8_t *bytes, size_t size);
void random_key(uint8_t *key);
void random_element(ecc_fe r);

/* The bytes of `value` if it is not negative, and otherwise of n + value. */
void small_scalar(uint8_t *bytes, int value);
void order_bytes(uint8_t *bytes);
void generator_bytes(uint8_t *point);

/* Each test file defines this, with a RUN_TEST for each of its tests. */
void run_tests(void);

#endif
