/* At every size, the portable conversions are big-endian, and touch nothing else. */
#include "library.h"

static uint8_t byte_of(const ecc_word *a, size_t place) {
    return (uint8_t)(a[place / 4] >> place % 4 * 8);
}

static void check_reading(unsigned n, size_t size) {
    const uint8_t *bytes = __CPROVER_allocate(size, 0);
    ecc_word *r = __CPROVER_allocate(n * sizeof(ecc_word), 0);
    portable_from_bytes(r, n, bytes, size);
    for (size_t i = 0; i < 4 * n; i++) {
        PROVE(byte_of(r, i) == (i < size ? bytes[size - 1 - i] : 0));
    }
}

static void check_writing(size_t size) {
    uint8_t *bytes = __CPROVER_allocate(size, 0);
    const ecc_word *a = __CPROVER_allocate((size + 3) / 4 * sizeof(ecc_word), 0);
    portable_to_bytes(bytes, size, a);
    for (size_t i = 0; i < size; i++) {
        PROVE(bytes[size - 1 - i] == byte_of(a, i));
    }
}

void conversions_are_big_endian(void) {
    for (size_t size = 0; size <= 4 * ECC_SCALAR_WORDS; size++) {
        check_reading(ECC_SCALAR_WORDS, size);
    }
    for (size_t size = 0; size <= 4 * ECC_MAX_WORDS; size++) {
        check_writing(size);
    }
    check_reading(ECC_FE_WORDS, ecc_curve_in_rom(CURVE)->field.size);
    REACH();
}
