#include "support.h"

ecc_curve_id id;
ecc_curve curve;
size_t scalar_size, coordinate_size, point_size;

static uint32_t state;

void setUp(void) {
    state = 1;
}

void tearDown(void) {}

void random_bytes(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525 + 1013904223;
        bytes[i] = (uint8_t)(state >> 24);
    }
}

void random_key(uint8_t *key) {
    uint8_t bytes[MAX_SCALAR + 8];
    ecc_scalar k;
    random_bytes(bytes, sizeof bytes);
    ecc_scalar_from_long_bytes(&curve, k, bytes, sizeof bytes, 0);
    ecc_words_to_bytes(key, scalar_size, k);
}

void random_element(ecc_fe r) {
    uint8_t bytes[sizeof(ecc_fe)];
    do {
        random_bytes(bytes, sizeof bytes);
        bytes[0] &= (uint8_t)(0xff >> (8 * coordinate_size - curve.field.bits));
    } while (!ecc_fe_from_bytes_var(&curve.field, r, bytes));
}

void small_scalar(uint8_t *bytes, int value) {
    ecc_scalar n, k;
    ecc_scalar_order(&curve, n);
    ecc_words_set(k, (ecc_word)(value < 0 ? -value : value), ECC_SCALAR_WORDS);
    if (value < 0) {
        (void)ecc_words_sub(k, n, k, ECC_SCALAR_WORDS);
    }
    ecc_words_to_bytes(bytes, scalar_size, k);
}

void order_bytes(uint8_t *bytes) {
    ecc_scalar n;
    ecc_scalar_order(&curve, n);
    ecc_words_to_bytes(bytes, scalar_size, n);
}

void generator_bytes(uint8_t *point) {
    ecc_point generator;
    ecc_point_generator(&curve, &generator);
    ecc_write_point(&curve, point, &generator);
}

int main(void) {
    UNITY_BEGIN();
    for (int number = 1; number <= ECC_LAST_CURVE; number++) {
        if (ecc_curve_load(&curve, number)) {
            id = (ecc_curve_id)number;
            scalar_size = ecc_size(id, ECC_SIZE_PRIVATE_KEY);
            coordinate_size = ecc_size(id, ECC_SIZE_SHARED_SECRET);
            point_size = ecc_size(id, ECC_SIZE_PUBLIC_KEY);
            UnityPrint("curve ");
            UnityPrintNumber(number);
            UNITY_PRINT_EOL();
            run_tests();
        }
    }
    return UNITY_END();
}
