/* The variable-time multiplication that verification uses on a prime curve. */
#ifndef ECC_SLIDING_H
#define ECC_SLIDING_H

#include "ecc_mul.h"

/* In ROM: every x and then every y of G, 3G, ..., 15G. */
const ecc_word *ecc_generator_multiples(const ecc_curve *curve);

/* As ecc_mul_sum_var(). */
void ecc_mul_sliding_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, const ecc_scalar g);

#endif
