/* Field operations in C. They are the reference for the generated kernels. */
#include "ecc_comba.h"

/* r = product / 2^(32n) mod p, by Montgomery's method. In: product < p * 2^(32n). Out: r < p. It is
 * fast because p has few terms: adding m * p takes a word product for each of them, in place of
 * n. */
static void reduce_prime(const ecc_field *field, ecc_fe r, const ecc_word *product,
                         const ecc_fe p) {
    const unsigned n = ecc_field_words(field);
    ecc_product words = {0}; /* m, and then the result */
    int64_t sum = 0;
    for (unsigned column = 0; column < 2 * n; column++) {
        int64_t next = 0;
        sum += product[column];
        for (unsigned t = field->term_count; t-- > 0;) { /* the term at place 0 comes last */
            ecc_term term;
            ecc_rom_copy(&term, field->terms + t, sizeof term);
            if (column < term.place || column - term.place >= n) {
                continue;
            }
            if (term.place == 0) {
                words[column] = (ecc_word)sum * field->inverse;
            }
            const uint64_t part = ecc_wide_product(words[column - term.place], term.magnitude);
            const int64_t low = (ecc_word)part, high = (ecc_word)(part >> 32);
            sum += term.is_negative ? -low : low;
            next += term.is_negative ? -high : high;
        }
        if (column >= n) {
            words[column] = (ecc_word)sum;
        }
        sum = (sum >> 32) + next;
    }
    ecc_words_copy(r, words + n, n);
    ecc_mod_reduce_once(r, (ecc_word)sum, p, n);
}

/* r = product mod p, for a folded p, which is 2^(32n) less an odd number below 2^33. Each pass
 * replaces 2^(32n) by that number. The first leaves under 2^(32n + 34), and the second under 2p. */
static void reduce_folded(const ecc_field *field, ecc_fe r, const ecc_word *product,
                          const ecc_fe p) {
    const unsigned n = ecc_field_words(field);
    ecc_product words;
    ecc_words_copy(words, product, 2 * n);
    for (int pass = 0; pass < 2; pass++) {
        ecc_fe high;
        ecc_words_copy(high, words + n, n);
        for (unsigned place = 0; place < 2; place++) {
            const ecc_word factor = ~p[place] + (place == 0);
            words[n + place] = ecc_words_mul_add(words + place, high, factor, n);
        }
        ecc_words_set(words + n + 2, 0, n - 2);
    }
    ecc_words_copy(r, words, n);
    ecc_mod_reduce_once(r, words[n], p, n);
}

/* r = product modulo the field's polynomial. In: the product has degree at most 2m - 2.
 *
 * It replaces z^m by the polynomial's other terms, whose degree is at most m/2. One pass leaves
 * fewer than m/2 bits above z^m, and a second leaves none. */
static void reduce_binary(const ecc_field *field, ecc_fe r, const ecc_word *product) {
    const unsigned n = ecc_field_words(field), m = field->bits;
    ecc_product words;
    xassert(n > 0 && n <= ECC_FE_WORDS);
    ecc_words_copy(words, product, 2 * n);
    for (int pass = 0; pass < 2; pass++) {
        ecc_fe excess;
        for (unsigned i = 0; i < n; i++) {
            excess[i] = ecc_words_at(words, 2 * n, m + 32 * i);
        }
        words[n - 1] &= ((ecc_word)1 << m % 32) - 1;
        ecc_words_set(words + n, 0, n);
        for (unsigned t = 0; t < field->term_count; t++) {
            ecc_term term;
            ecc_rom_copy(&term, field->terms + t, sizeof term);
            const unsigned offset = term.place / 32U, shift = term.place % 32U;
            for (unsigned i = 0; i < n; i++) {
                words[offset + i] ^= excess[i] << shift;
                words[offset + i + 1] ^= excess[i] >> 1 >> (31 - shift);
            }
        }
    }
    ecc_words_copy(r, words, n);
}

/* r = op(a, b) in a binary field, where op is ECC_OP_REDUCE, ECC_OP_ADD or ECC_OP_SUB. */
static void apply_binary(const ecc_field *field, ecc_fe r, const ecc_word *a, const ecc_fe b,
                         unsigned op) {
    if (op == ECC_OP_REDUCE) {
        reduce_binary(field, r, a);
        return;
    }
    xassert(op == ECC_OP_ADD || op == ECC_OP_SUB);
    for (unsigned i = 0; i < ecc_field_words(field); i++) {
        r[i] = a[i] ^ b[i];
    }
}

/* r = op(a, b) in a prime field, for any op of ecc_portable_apply() but a product, a square, a copy
 * or a gather. */
static void apply_prime(const ecc_field *field, ecc_fe r, const ecc_word *a, const void *b,
                        unsigned op) {
    const unsigned n = ecc_field_words(field);
    const uint8_t *digit = b;
    ecc_fe p, other;
    ecc_fe_from_rom(field, p, field->constants, ECC_FIELD_MODULUS);
    ecc_fe_set_zero(field, other);
    switch (op) {
    case ECC_OP_REDUCE:
        if (ECC_FOLDED_FIELDS >> ecc_field_number(field) & 1) {
            reduce_folded(field, r, a, p);
        } else {
            reduce_prime(field, r, a, p);
        }
        break;
    case ECC_OP_ADD: ecc_mod_add(r, a, b, p, n); break;
    case ECC_OP_SUB: ecc_mod_sub(r, a, b, p, n); break;
    case ECC_OP_SUB_TWICE:
        ecc_mod_add(other, b, b, p, n);
        ecc_mod_sub(r, a, other, p, n);
        break;
    case ECC_OP_THREE_HALVES:
        ecc_mod_half(other, a, p, n);
        ecc_mod_add(r, a, other, p, n);
        break;
    case ECC_OP_TIMES_6:
        ecc_mod_add(other, a, a, p, n);
        ecc_mod_add(other, other, a, p, n);
        ecc_mod_add(r, other, other, p, n);
        break;
    default:
        xassert(op == ECC_OP_NEGATE_IF);
        ecc_mod_sub(other, other, a, p, n);
        ecc_fe_copy(field, r, a);
        ecc_fe_copy_if(field, r, other, *digit & 1U);
    }
}

/* r = entry *digit >> 1 of a table of ECC_TABLE_ENTRIES elements. It reads them all, so the digit
 * may be secret. */
static void gather(const ecc_field *field, ecc_fe r, const ecc_word *table, const uint8_t *digit) {
    ecc_fe found;
    ecc_fe_set_zero(field, found);
    for (unsigned entry = 0; entry < ECC_TABLE_ENTRIES; entry++, table += ecc_field_words(field)) {
        ecc_fe_copy_if(field, found, table, ecc_word_equal(*digit >> 1, entry));
    }
    ecc_fe_copy(field, r, found);
}

void ecc_portable_apply(const ecc_field *field, ecc_word *r, const ecc_word *a, const void *b,
                        unsigned op) {
    ecc_product product;
    if (op == ECC_OP_MUL) {
        (void)ecc_comba_columns(field, product, a, b, 0, 2 * ecc_field_words(field));
    } else if (op == ECC_OP_SQR) {
        ecc_comba_square(field, product, a);
    }
    if (op == ECC_OP_MUL || op == ECC_OP_SQR) {
        a = product;
        op = ECC_OP_REDUCE;
    }
    if (op == ECC_OP_COPY) {
        ecc_fe_copy(field, r, a);
    } else if (op == ECC_OP_GATHER) {
        gather(field, r, a, b);
    } else if (ecc_field_is_binary(field)) {
        apply_binary(field, r, a, b, op);
    } else {
        apply_prime(field, r, a, b, op);
    }
}
