/* What the comb for secret scalars and the one for prepared keys do alike with their running sum.
 */
#ifndef ECC_COMB_STEPS_H
#define ECC_COMB_STEPS_H

#include "ecc_comb.h"

/* Returns how many registers the running sum takes, from X1 up. It is (X, L, Z) on a binary curve,
 * and (X, Y, Z^2, Z^3) on a prime one. */
static inline unsigned ecc_comb_coordinates(const ecc_curve *curve) {
    return ecc_curve_is_binary(curve) ? 3 : 4;
}

/* Copies the affine entry in (X3, Y3) to the registers from `to`, in the coordinates of the running
 * sum: each of the others becomes 1. */
static inline void ecc_comb_copy_entry(const ecc_curve *curve, ecc_word *to, ecc_word *registers) {
    ecc_words_copy(to, ECC_REG(X3), 2 * ecc_field_words(&curve->field));
    for (unsigned i = 2; i < ecc_comb_coordinates(curve); i++) {
        ecc_fe_set_one(&curve->field, ecc_register(&curve->field, to, i));
    }
}

/* r = the running sum. On a binary curve it stays in lambda coordinates. */
static inline void ecc_comb_end(const ecc_curve *curve, ecc_point *r, ecc_word *registers) {
    const ecc_field *field = &curve->field;
    if (!ecc_curve_is_binary(curve)) {
        /* Z1 holds Z^2 and X2 holds Z^3. Over one denominator, x = X Z^3 / Z^5 and y = Y Z^2 / Z^5.
         */
        ecc_fe_mul(field, ECC_REG(X1), ECC_REG(X1), ECC_REG(X2));
        ecc_fe_mul(field, ECC_REG(Y1), ECC_REG(Y1), ECC_REG(Z1));
        ecc_fe_mul(field, ECC_REG(Z1), ECC_REG(Z1), ECC_REG(X2));
        ecc_fe_set_one(field, ECC_REG(X2)); /* and infinity is (0, 1, 0), not (0, 0, 0) */
        ecc_fe_copy_if(field, ECC_REG(Y1), ECC_REG(X2), ecc_fe_is_zero(field, ECC_REG(Z1)));
    }
    ecc_point_load(curve, r, ECC_REG(X1));
}

#endif
