#include "ecc_protocol25519.h"

#if ECC_USES_CURVE25519

ecc_status ecc_edwards_check_multiple(const ecc_edwards_point *point) {
    return ecc_declassify(ecc_edwards_is_on_curve(point)) ? ECC_OK : ECC_ERROR_FAULT;
}

void ecc_25519_clamp(ecc_scalar r, const uint8_t *bytes) {
    ecc_words_set(r, 0, ECC_SCALAR_WORDS);
    ecc_25519_read(r, bytes);
    r[0] &= ~(ecc_word)7;
    r[ECC_25519_WORDS - 1] = (r[ECC_25519_WORDS - 1] & 0x7fffffff) | 0x40000000;
}

void ecc_25519_reduce_scalar(ecc_scalar r, const uint8_t *bytes, size_t size) {
    uint8_t big_endian[2 * ECC_25519_SIZE];
    ecc_curve group;
    for (size_t i = 0; i < size; i++) {
        big_endian[i] = bytes[size - 1 - i];
    }
    ecc_edwards_load_group(&group);
    ecc_scalar_from_long_bytes(&group, r, big_endian, size, 0);
}

void ecc_25519_base_scalar(ecc_scalar r, const uint8_t *bytes) {
    uint8_t clamped[ECC_25519_SIZE];
    ecc_25519_clamp(r, bytes);
    ecc_25519_write(clamped, r);
    ecc_25519_reduce_scalar(r, clamped, sizeof clamped);
}

#endif
