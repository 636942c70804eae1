/* libgcc's signed 64-bit product branches on its operands, so it is made from an unsigned one. */
#include "ecc_arch.h"

#if ECC_AVR

int64_t ecc_avr_signed_product(int32_t a, int32_t b) {
    const ecc_word x = (ecc_word)a, y = (ecc_word)b;
    union {
        ecc_word words[2];
        int64_t value;
    } product = {{0}};
    product.words[1] = ecc_words_mul_add(product.words, &x, y, 1);
    product.words[1] -= (x & (ecc_word)(b >> 31)) + (y & (ecc_word)(a >> 31));
    return product.value;
}

#endif
