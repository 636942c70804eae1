#include "ecc_scalar.h"

void ecc_scalar_order(const ecc_curve *curve, ecc_scalar r) {
    ecc_words_set(r, 0, ECC_SCALAR_WORDS);
    ecc_words_from_rom(r, curve->order, curve->order_words);
}

ecc_word ecc_scalar_is_valid(const ecc_curve *curve, const ecc_scalar k) {
    ecc_scalar n;
    ecc_scalar_order(curve, n);
    return ecc_words_less(k, n, curve->order_words) & ~ecc_words_is_zero(k, curve->order_words);
}

ecc_word ecc_scalar_from_bytes(const ecc_curve *curve, ecc_scalar r, const uint8_t *bytes) {
    ecc_words_from_bytes(r, ECC_SCALAR_WORDS, bytes, curve->order_size);
    return ecc_scalar_is_valid(curve, r);
}

void ecc_scalar_from_leading_bits(const ecc_curve *curve, ecc_scalar r, const uint8_t *bytes,
                                  size_t size) {
    const unsigned used = size < curve->order_size ? (unsigned)size : curve->order_size;
    ecc_words_from_bytes(r, ECC_SCALAR_WORDS, bytes, used);
    if (8 * used > curve->order_bits) {
        ecc_words_shift_right(r, 8 * used - curve->order_bits, curve->order_words);
    }
}

/* Long division, a byte at a time, with no branch on the quotient. Invariant: r is congruent to the
 * bytes so far, and r < 2m.
 *
 * Each step has next = 256 r + byte < 512 m, and estimates next / m from the leading bits alone:
 *   t = m >> top is in [2^10, 2^11), and N = next >> top is below 2^20;
 *   quotient = N * floor(2^22 / (t + 1)) >> 22, whose product fits a word.
 * Every rounding is downward, so next - quotient * m >= 0. Cutting m and next short loses at most
 * 513 / 2^10, the reciprocal 2^20 / 2^22, and the last shift less than 1. That is less than 2 in
 * all, so r < 2m again. The one divide is of public numbers. */
void ecc_scalar_from_long_bytes(const ecc_curve *curve, ecc_scalar r, const uint8_t *bytes,
                                size_t size, ecc_word offset) {
    enum { TOP_BITS = 11, PRECISION = 22 };
    ecc_scalar m, minus_m, next;
    ecc_scalar_order(curve, m);
    m[0] -= offset; /* n is odd, so this does not borrow */
    ecc_words_set(minus_m, 0, ECC_SCALAR_WORDS);
    (void)ecc_words_sub(minus_m, minus_m, m, ECC_SCALAR_WORDS);

    const unsigned top = curve->order_bits - (unsigned)TOP_BITS;
    const ecc_word reciprocal =
        ((ecc_word)1 << PRECISION) / (ecc_words_at(m, ECC_SCALAR_WORDS, top) + 1);
    /* Fewer bytes than m has are below it as they stand. */
    const size_t below_m = size < curve->order_size ? size : curve->order_size - 1U;
    ecc_words_from_bytes(r, ECC_SCALAR_WORDS, bytes, below_m);
    for (size_t i = below_m; i < size; i++) {
        ecc_words_set(next, bytes[i], ECC_SCALAR_WORDS);
        (void)ecc_words_mul_add(next, r, 256, ECC_SCALAR_WORDS);
        const ecc_word quotient =
            ecc_words_at(next, ECC_SCALAR_WORDS, top) * reciprocal >> PRECISION;
        (void)ecc_words_mul_add(next, minus_m, quotient, ECC_SCALAR_WORDS);
        ecc_words_copy(r, next, ECC_SCALAR_WORDS);
    }
    ecc_mod_reduce_once(r, 0, m, ECC_SCALAR_WORDS);
}

/* A ladder then takes as many steps for every k (Brumley and Tuveri, 2011). With b = order_bits,
 * k + n < 2^(b+1). If it is also below 2^b, then k + 2n is in [2^b, 2^(b+1)), as 2^(b-1) < n < 2^b.
 */
void ecc_scalar_pad(const ecc_curve *curve, ecc_scalar k) {
    ecc_scalar n;
    ecc_scalar_order(curve, n);
    (void)ecc_words_add(k, k, n, ECC_SCALAR_WORDS);
    (void)ecc_words_mul_add(k, n, 1 - ecc_words_bit(k, curve->order_bits), ECC_SCALAR_WORDS);
}

void ecc_scalar_add(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a, const ecc_scalar b) {
    ecc_scalar n;
    ecc_scalar_order(curve, n);
    ecc_mod_add(r, a, b, n, curve->order_words);
}

/* Round i adds a * b[i], and then the multiple of n that clears word i. Invariant: the words above
 * that, with `top` as their carry, hold a number below 2n. So one subtraction ends it. */
void ecc_scalar_montgomery(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a,
                           const ecc_scalar b) {
    const unsigned words = curve->order_words;
    ecc_scalar n;
    ecc_word sum[2 * ECC_SCALAR_WORDS];
    ecc_scalar_order(curve, n);
    ecc_words_set(sum, 0, words);
    uint64_t top = 0;
    for (unsigned i = 0; i < words; i++, top >>= 32) {
        top += ecc_words_mul_add(sum + i, a, b[i], words);
        top += ecc_words_mul_add(sum + i, n, sum[i] * curve->order_inverse, words);
        sum[i + words] = (ecc_word)top;
    }
    ecc_words_copy(r, sum + words, words);
    ecc_mod_reduce_once(r, (ecc_word)top, n, words);
}

/* r = R^2 mod n, in its first order_words words. */
static void load_r_squared(const ecc_curve *curve, ecc_scalar r) {
    ecc_words_from_rom(r, curve->order + curve->order_words, curve->order_words);
}

void ecc_scalar_product(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a,
                        const ecc_scalar b) {
    ecc_scalar r_squared; /* the second product turns ab / R into ab */
    load_r_squared(curve, r_squared);
    ecc_scalar_montgomery(curve, r, a, b);
    ecc_scalar_montgomery(curve, r, r, r_squared);
}

void ecc_scalar_from_montgomery(const ecc_curve *curve, ecc_scalar r) {
    ecc_scalar one;
    ecc_words_set(one, 1, ECC_SCALAR_WORDS);
    ecc_scalar_montgomery(curve, r, r, one);
}

/* The division gives R^2 / k at no more cost than 1 / k. */
void ecc_scalar_divide_pair(const ecc_curve *curve, ecc_scalar *pair, const ecc_scalar k) {
    ecc_scalar n, factor;
    ecc_scalar_order(curve, n);
    load_r_squared(curve, factor);
    ecc_mod_divide(factor, factor, k, n, curve->order_inverse, curve->order_bits);
    ecc_scalar_montgomery(curve, pair[0], pair[0], factor);
    ecc_scalar_montgomery(curve, pair[1], pair[1], factor);
    ecc_scalar_from_montgomery(curve, pair[1]);
}

/* R - n is R mod n if n is above R / 2, as it is on most curves. */
void ecc_scalar_radix(const ecc_curve *curve, ecc_scalar r) {
    if (curve->order_bits % 32 == 0) {
        ecc_scalar n;
        ecc_scalar_order(curve, n);
        ecc_words_set(r, 0, ECC_SCALAR_WORDS);
        (void)ecc_words_sub(r, r, n, curve->order_words);
    } else {
        load_r_squared(curve, r);
        ecc_scalar_from_montgomery(curve, r);
    }
}

void ecc_scalar_invert_var(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a) {
    ecc_scalar n, radix;
    ecc_scalar_order(curve, n);
    ecc_scalar_radix(curve, radix);
    ecc_mod_divide_var(r, radix, a, n, curve->order_inverse, curve->order_bits);
}
