#include "ecc_comba.h"

/* A column's sum, as low + high * 2^32. Each product goes in without a carry to test for. */
typedef struct {
    ecc_word low;
    uint64_t high;
} column_sum;

/* sum += a * b. The word product and `low` fit 64 bits together, as (2^32 - 1)^2 + 2^32 - 1 <
 * 2^64. */
static inline void add_product(column_sum *sum, ecc_word a, ecc_word b) {
    const uint64_t total = ecc_wide_product(a, b) + sum->low;
    sum->low = (ecc_word)total;
    sum->high += total >> 32;
}

/* sum += a * b as polynomials over GF(2), from four products of 16 by 16 bits. */
static inline void add_carry_less_product(column_sum *sum, ecc_word a, ecc_word b) {
    const ecc_word a0 = a & 0xffff, a1 = a >> 16, b0 = b & 0xffff, b1 = b >> 16;
    const ecc_word middle = ecc_clmul16(a0, b1) ^ ecc_clmul16(a1, b0);
    sum->low ^= ecc_clmul16(a0, b0) ^ middle << 16;
    sum->high ^= ecc_clmul16(a1, b1) ^ middle >> 16;
}

/* Returns the finished word, and leaves the carry into the next column. */
static inline ecc_word next_column(column_sum *sum) {
    const ecc_word word = sum->low;
    sum->low = (ecc_word)sum->high;
    sum->high >>= 32;
    return word;
}

/* Returns the least i for which a[i] * b[column - i] is a term, when both operands have n words. */
static unsigned first_row(unsigned column, unsigned n) {
    return column < n ? 0 : column - n + 1;
}

ECC_HOT_LOOPS
uint64_t ecc_comba_columns(const ecc_field *field, ecc_product product, const ecc_fe a,
                           const ecc_fe b, unsigned first, unsigned end) {
    const unsigned n = ecc_field_words(field);
    column_sum sum = {0, 0};
    for (unsigned column = first; column < end; column++) {
        const unsigned low = first_row(column, n), past = column < n ? column + 1 : n;
        for (unsigned i = low; i < past; i++) {
            if (ecc_field_is_binary(field)) {
                add_carry_less_product(&sum, a[i], b[column - i]);
            } else {
                add_product(&sum, a[i], b[column - i]);
            }
        }
        product[column] = next_column(&sum);
    }
    return sum.high << 32 | sum.low;
}

void ecc_comba_merge(const ecc_field *field, ecc_product product, unsigned column, uint64_t carry) {
    const unsigned end = 2 * ecc_field_words(field);
    if (!ecc_field_is_binary(field)) {
        for (; column < end; column++, carry >>= 32) {
            carry += product[column];
            product[column] = (ecc_word)carry;
        }
    } else if (column < end) {
        product[column] ^= (ecc_word)carry;
    }
}

ECC_HOT_LOOPS
void ecc_comba_square(const ecc_field *field, ecc_product product, const ecc_fe a) {
    const unsigned n = ecc_field_words(field);
    if (ecc_field_is_binary(field)) { /* the products off the diagonal cancel in pairs */
        for (unsigned i = 0; i < 2 * n; i++) {
            const ecc_word half = a[i / 2] >> i % 2 * 16 & 0xffff;
            product[i] = ecc_clmul16(half, half);
        }
        return;
    }
    column_sum sum = {0, 0};
    for (unsigned column = 0; column < 2 * n; column++) {
        column_sum pairs = {0, 0};
        for (unsigned i = first_row(column, n); 2 * i < column; i++) {
            add_product(&pairs, a[i], a[column - i]);
        }
        add_product(&sum, pairs.low, 2);
        sum.high += 2 * pairs.high;
        if (column % 2 == 0) {
            add_product(&sum, a[column / 2], a[column / 2]);
        }
        product[column] = next_column(&sum);
    }
}
