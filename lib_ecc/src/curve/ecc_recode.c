#include "ecc_recode.h"

/* The lowest bit of each of eight digits that lie side by side in a word. */
#define LOWEST UINT32_C(0x11111111)

/* Finds the sign of each term of k, which is in [0, n]. Bit i + 1 of r is set just where term i is
 * positive. Returns 1 if all those signs are to be reversed, and otherwise 0: an even k is written
 * as -(n - k), as n is odd.
 *
 * Let bit i of S be set where term i is positive. The terms add up to 2S - (2^(4D) - 1). For that
 * to be the odd number k, 2S + 1 = k + 2^(4D). So r is just k with bit 4D set (Hamburg, 2012). */
static ecc_word ecc_recode_signs(const ecc_curve *curve, ecc_scalar r, const ecc_scalar k) {
    const unsigned count = ecc_window_count(curve);
    const ecc_word negate = ecc_opaque(~k[0] & 1);
    ecc_scalar_order(curve, r);
    (void)ecc_words_sub(r, r, k, curve->order_words);
    ecc_words_copy_if(r, k, 1 - negate, curve->order_words);
    r[count / 8] |= (ecc_word)1 << count % 8 * 4;
    return negate;
}

/* It works out eight digits at a time, side by side in a word. */
void ecc_recode_windows(const ecc_curve *curve, uint8_t *digits, const ecc_scalar k) {
    const unsigned count = ecc_window_count(curve);
    ecc_scalar signs;
    /* Turns "positive" into a digit's "negative", unless the signs are reversed anyway. */
    const ecc_word reversal = (1 - ecc_recode_signs(curve, signs, k)) * LOWEST;
    ecc_word eight = 0; /* the next digits, four bits each */
    for (unsigned j = 0; j < count; j++, eight >>= 4) {
        if (j % 8 == 0) {
            const ecc_word terms = ecc_words_at(signs, ECC_SCALAR_WORDS, 4 * j + 1);
            const ecc_word top_is_positive = terms >> 3 & LOWEST;
            /* Where the top term is negative, a clear bit is the one that agrees with it. */
            const ecc_word agreements = (terms & 7 * LOWEST) ^ 7 * (top_is_positive ^ LOWEST);
            eight = agreements << 1 | (top_is_positive ^ reversal);
        }
        digits[j] = eight & 15;
    }
}

void ecc_recode_teeth(const ecc_curve *curve, uint8_t *digits, const ecc_scalar k) {
    const unsigned count = ecc_window_count(curve);
    ecc_scalar signs;
    const ecc_word negate = ecc_recode_signs(curve, signs, k);
    for (unsigned first = 0; first < count; first += 32) {
        /* Tooth t of digit j is term j + tD. So the next 32 digits take their tooth t from 32 signs
         * in a row, one each. */
        ecc_word teeth[4];
        for (unsigned t = 0; t < 4; t++) {
            teeth[t] = ecc_words_at(signs, ECC_SCALAR_WORDS, first + t * count + 1);
        }
        /* x, y and z: where teeth 0, 1 and 2 equal the top one. `top`: where that is negative,
         * which is its complement, unless the signs are reversed. */
        ecc_word x = teeth[0] ^ ~teeth[3], y = teeth[1] ^ ~teeth[3], z = teeth[2] ^ ~teeth[3];
        ecc_word top = teeth[3] ^ (negate - 1);
        const unsigned end = count - first < 32 ? count : first + 32;
        for (unsigned i = 0; i < 4; i++, x >>= 1, y >>= 1, z >>= 1, top >>= 1) {
            /* Every fourth digit, side by side. */
            ecc_word eight = (((z & LOWEST) * 2 + (y & LOWEST)) * 2 + (x & LOWEST)) * 2;
            eight += top & LOWEST;
            for (unsigned j = first + i; j < end; j += 4, eight >>= 4) {
                digits[j] = eight & 15;
            }
        }
    }
}
