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

/* r = x mod L. In: x has 16 words, and room for one more. Out: x is overwritten.
 *
 * L is 2^252 + delta, with delta below 2^125, so low + 2^252 high is low - delta high. Each pass
 * takes off a low part, which is below L, and leaves delta high for the next pass, with the other
 * sign. The high parts are below 2^260, 2^133, 2^6 and 1. */
static void reduce(ecc_scalar r, ecc_word *x) {
    enum { WORDS = ECC_25519_WORDS, TOP = WORDS - 1, DELTA_WORDS = 4, TOP_BITS = 252 % 32 };
    ecc_curve group;
    ecc_scalar order;
    ecc_word high[WORDS + 1];
    ecc_edwards_load_group(&group);
    ecc_scalar_order(&group, order);
    ecc_words_set(r, 0, ECC_SCALAR_WORDS);
    x[(size_t)2 * WORDS] = 0;
    for (int pass = 0, n = WORDS + 1; pass < 4; pass++, n -= DELTA_WORDS) {
        for (int i = 0; i < n; i++) {
            high[i] = x[TOP + i] >> TOP_BITS | x[TOP + i + 1] << (32 - TOP_BITS);
        }
        x[TOP] &= ((ecc_word)1 << TOP_BITS) - 1;
        if (pass % 2) {
            ecc_mod_sub(r, r, x, order, WORDS);
        } else {
            ecc_mod_add(r, r, x, order, WORDS);
        }
        memset(x, 0, 2 * sizeof(ecc_fe25519));
        for (int i = 0; n > 0 && i < DELTA_WORDS; i++) {
            x[i + n] = ecc_words_mul_add(x + i, high, order[i], (unsigned)n);
        }
    }
}

void ecc_25519_reduce_digest(ecc_scalar r, const uint8_t digest[2 * ECC_25519_SIZE]) {
    ecc_word x[2 * ECC_25519_WORDS + 1];
    ecc_25519_read(x, digest);
    ecc_25519_read(x + ECC_25519_WORDS, digest + ECC_25519_SIZE);
    reduce(r, x);
}

void ecc_25519_base_scalar(ecc_scalar r, const uint8_t *bytes) {
    ecc_word x[2 * ECC_25519_WORDS + 1] = {0};
    ecc_25519_clamp(r, bytes);
    ecc_words_copy(x, r, ECC_25519_WORDS);
    reduce(r, x);
}

#endif
