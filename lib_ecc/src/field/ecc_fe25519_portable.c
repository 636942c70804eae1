/* The operations of GF(2^255 - 19), where there are no kernels. They use only the carry chains and
 * the selection of ecc_arch.h, and so are as safe as those on every port. */
#include "ecc_fe25519.h"

#if ECC_USES_CURVE25519 && !ECC_HAS_SCRIPTS

enum { WORDS = ECC_25519_WORDS, FOLD = 38 /* 2^256 mod p */ };

static const ecc_word a24 = 121665;

/* r += factor * b mod p. In: factor < 2^17.
 *
 * What overflows 256 bits is folded in again as 38 times as much. If that carries too, it leaves a
 * number below 2^23, whose lowest word has room for 38 more. */
static void add_scaled(ecc_word *r, const ecc_word *b, ecc_word factor) {
    ecc_fe25519 folded;
    ecc_25519_set(folded, FOLD * ecc_words_mul_add(r, b, factor, WORDS));
    const ecc_word carry = ecc_words_add(r, r, folded, WORDS);
    r[0] += FOLD * carry;
}

/* r -= b mod p. A borrow is made good by taking away 38. If that borrows too, it leaves at least
 * 2^256 - 38, whose lowest word can give 38 more. */
static void subtract(ecc_word *r, const ecc_word *b) {
    ecc_fe25519 folded;
    ecc_25519_set(folded, FOLD * ecc_words_sub(r, r, b, WORDS));
    const ecc_word borrow = ecc_words_sub(r, r, folded, WORDS);
    r[0] -= FOLD * borrow;
}

void ecc_f25519_apply(ecc_word *r, const ecc_word *a, const void *b, unsigned op) {
    const ecc_word *factor = op == ECC_OP_SQR ? a : b;
    const uint8_t *digit = b;
    ecc_word result[2 * WORDS];
    ecc_words_copy(result, a, WORDS);
    switch (op) {
    case ECC_OP_MUL:
    case ECC_OP_SQR:
        ecc_25519_set(result, 0);
        for (size_t i = 0; i < WORDS; i++) {
            result[WORDS + i] = ecc_words_mul_add(result + i, a, factor[i], WORDS);
        }
        add_scaled(result, result + WORDS, FOLD);
        break;
    case ECC_OP_ADD: add_scaled(result, b, 1); break;
    case ECC_OP_ADD_TWICE: add_scaled(result, b, 2); break;
    case ECC_OP_ADD_A24: add_scaled(result, b, a24); break;
    case ECC_OP_SUB: subtract(result, b); break;
    case ECC_OP_NEGATE_IF:
        ecc_25519_set(result + WORDS, 0);
        subtract(result + WORDS, a);
        ecc_words_copy_if(result, result + WORDS, *digit & 1U, WORDS);
        break;
    case ECC_OP_GATHER:
        for (size_t entry = 1; entry < ECC_TABLE_ENTRIES; entry++) {
            ecc_words_copy_if(result, a + entry * WORDS,
                              ecc_word_equal(*digit >> 1, (ecc_word)entry), WORDS);
        }
        break;
    default: xassert(op == ECC_OP_COPY);
    }
    ecc_words_copy(r, result, WORDS);
}

void ecc_f25519_square_times(ecc_word *r, unsigned count) {
    while (count-- > 0) {
        ecc_f25519_apply(r, r, r, ECC_OP_SQR);
    }
}

#endif
