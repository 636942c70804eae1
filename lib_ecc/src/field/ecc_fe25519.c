/* Conversions, division and square roots in GF(2^255 - 19). */
#include "ecc_fe25519.h"

#if ECC_USES_CURVE25519

enum { WORDS = ECC_25519_WORDS };

#if ECC_HAS_OWN_MOVES

void ecc_25519_read(ecc_word *r, const uint8_t *bytes) {
    ecc_copy_bytes(r, bytes, ECC_25519_SIZE);
}

void ecc_25519_write(uint8_t *bytes, const ecc_word *a) {
    ecc_copy_bytes(bytes, a, ECC_25519_SIZE);
}

#else

void ecc_25519_read(ecc_word *r, const uint8_t *bytes) {
    for (size_t i = 0; i < WORDS; i++, bytes += 4) {
        r[i] = (ecc_word)bytes[3] << 24 | (ecc_word)bytes[2] << 16 | (ecc_word)bytes[1] << 8 |
               bytes[0];
    }
}

void ecc_25519_write(uint8_t *bytes, const ecc_word *a) {
    for (size_t i = 0; i < ECC_25519_SIZE; i++) {
        bytes[i] = (uint8_t)(a[i / 4] >> i % 4 * 8);
    }
}

#endif

/* 2^256 is 2p + 38, so p is taken away at most twice. */
void ecc_25519_reduce(ecc_fe25519 r) {
    ecc_fe25519 p;
    ecc_25519_constant(p, ECC_25519_MODULUS);
    ecc_mod_reduce_once(r, 0, p, WORDS);
    ecc_mod_reduce_once(r, 0, p, WORDS);
}

ecc_word ecc_25519_is_zero(const ecc_fe25519 a) {
    ecc_fe25519 reduced;
    ecc_25519_copy(reduced, a);
    ecc_25519_reduce(reduced);
    return ecc_words_is_zero(reduced, WORDS);
}

void ecc_25519_prepare_inversion(ecc_fe25519 a, ecc_fe25519 one, ecc_fe25519 p) {
    ecc_25519_reduce(a);
    ecc_25519_set(one, 1);
    ecc_25519_constant(p, ECC_25519_MODULUS);
}

void ecc_25519_invert(ecc_fe25519 a) {
    ecc_fe25519 p, one;
    ecc_25519_prepare_inversion(a, one, p);
    ecc_mod_divide(a, one, a, p, ECC_25519_MINUS_INVERSE, ECC_25519_BITS);
}

/* r = a^((p - 5) / 8) = a^(2^252 - 3). r must not be a.
 *
 * The exponent is 250 ones and then 01. a^(2^n - 1) leads to that for 2n by n squares and a
 * product, and to that for n + 1 by one of each, so the bits of 250 give the way. */
static void power_for_root(ecc_fe25519 r, const ecc_fe25519 a) {
    enum { ONES = 250, BITS_OF_ONES = 8 };
    ecc_fe25519 shorter;
    ecc_25519_copy(r, a);
    for (unsigned left = BITS_OF_ONES - 1; left > 0; left--) {
        ecc_25519_copy(shorter, r);
        ecc_f25519_square_times(r, ONES >> left);
        ecc_25519_mul(r, r, shorter);
        if (ONES >> (left - 1) & 1) {
            ecc_f25519_square_times(r, 1);
            ecc_25519_mul(r, r, a);
        }
    }
    ecc_f25519_square_times(r, 2);
    ecc_25519_mul(r, r, a);
}

/* r = u (uv)^((p - 5) / 8) has v r^2 = u (uv)^((p - 1) / 4). If u / v is a square, so is uv, and
 * that last power is 1 or -1. In the second case r lacks a factor of the root of -1. */
int ecc_25519_root_of_ratio_var(ecc_fe25519 r, const ecc_fe25519 u, const ecc_fe25519 v) {
    ecc_fe25519 t;
    ecc_25519_mul(t, u, v);
    power_for_root(r, t);
    ecc_25519_mul(r, r, u);
    for (int tries = 0; tries < 2; tries++) {
        ecc_25519_mul(t, r, r);
        ecc_25519_mul(t, t, v);
        ecc_25519_sub(t, t, u);
        if (ecc_25519_is_zero(t)) {
            return 1;
        }
        ecc_25519_constant(t, ECC_25519_ROOT);
        ecc_25519_mul(r, r, t);
    }
    return 0;
}

#endif
