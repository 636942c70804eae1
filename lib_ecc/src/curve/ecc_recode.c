#include "ecc_recode.h"

/* Out: bit i + 1 of r is set just where term i is positive, unless all signs are to be reversed.
 * Returns 1 if they are: an even k is written as -(n - k). */
static ecc_word ecc_recode_signs(const ecc_curve *curve, ecc_scalar r, const ecc_scalar k) {
    const unsigned count = ecc_window_count(curve);
    const ecc_word negate = ecc_opaque(~k[0] & 1);
    ecc_scalar_order(curve, r);
    (void)ecc_words_sub(r, r, k, curve->order_words);
    ecc_words_copy_if(r, k, 1 - negate, curve->order_words);
    r[count / 8] |= (ecc_word)1 << count % 8 * 4;
    return negate;
}

void ecc_recode_windows(const ecc_curve *curve, uint8_t *digits, const ecc_scalar k) {
    const ecc_word lowest = 0x11111111; /* of each digit's four bits */
    const unsigned count = ecc_window_count(curve);
    ecc_scalar signs;
    const ecc_word reversal = (1 - ecc_recode_signs(curve, signs, k)) * lowest;
    ecc_word eight = 0;
    for (unsigned j = 0; j < count; j++, eight >>= 4) {
        if (j % 8 == 0) {
            const ecc_word terms = ecc_words_at(signs, ECC_SCALAR_WORDS, 4 * j + 1);
            const ecc_word top = terms >> 3 & lowest;
            eight = ((terms & 7 * lowest) ^ 7 * (top ^ lowest)) << 1 | (top ^ reversal);
        }
        digits[j] = eight & 15;
    }
}

void ecc_recode_teeth(const ecc_curve *curve, uint8_t *digits, const ecc_scalar k) {
    const unsigned count = ecc_window_count(curve);
    ecc_scalar signs;
    const ecc_word negate = ecc_recode_signs(curve, signs, k);
    for (unsigned j = 0; j < count;) {
        /* A word of each tooth serves 32 digits. */
        ecc_word teeth[4];
        for (unsigned t = 0; t < 4; t++) {
            teeth[t] = ecc_words_at(signs, ECC_SCALAR_WORDS, j + t * count + 1);
        }
        ecc_word x = teeth[0] ^ ~teeth[3], y = teeth[1] ^ ~teeth[3], z = teeth[2] ^ ~teeth[3];
        ecc_word top = teeth[3] ^ (negate - 1);
        do {
            digits[j++] = (uint8_t)((((z & 1) * 2 + (y & 1)) * 2 + (x & 1)) * 2 + (top & 1));
            x >>= 1;
            y >>= 1;
            z >>= 1;
            top >>= 1;
        } while (j % 32 && j < count);
    }
}
