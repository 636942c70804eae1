/* A comb (ecc_comb.h) for a public key on a prime curve, which is made at run time.
 *
 * It has ECC_COMB_MOST_BLOCKS blocks, laid out as the generator's are, but as bytes in RAM at any
 * address. A verification is then two combs that share their doublings. */
#ifndef ECC_KEY_COMB_H
#define ECC_KEY_COMB_H

#include "ecc_comb.h"

/* Returns the size of the tables in bytes. */
static inline size_t ecc_key_comb_size(const ecc_curve *curve) {
    return sizeof(ecc_word) * ECC_COMB_MOST_BLOCKS * 2 * ECC_TABLE_ENTRIES *
           ecc_field_words(&curve->field);
}

/* Fills the tables for p, which is affine and has order n. */
void ecc_key_comb_fill_var(const ecc_curve *curve, uint8_t *tables, const ecc_point *p);

/* k * p + g * G, as one sequence of additions. A build with no tables for G leaves out g. */
typedef struct {
    const ecc_curve *curve;
    const uint8_t *tables;
    ecc_window_digits digits[2];
} ecc_key_comb_sum;

/* In: the tables are filled for p, and both factors are below n. k comes first. */
void ecc_key_comb_begin(ecc_key_comb_sum *sum, const ecc_curve *curve, const uint8_t *tables,
                        ecc_scalar factors[2]);

/* r = part `index` of the sequence, when that is cut into `count` parts that take about as long.
 * The parts add up to the sum. Each is not affine, and may be infinity. */
void ecc_key_comb_part_var(const ecc_key_comb_sum *sum, ecc_point *r, unsigned index,
                           unsigned count);

#endif
