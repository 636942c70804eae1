/* Scalar multiplication on one core. Unless its name ends in _var, each is constant-time in k.
 *
 * In: k in [0, n - 1], and an affine, public p of order n. The result is not yet affine, and may
 * take the place of p. */
#ifndef ECC_MUL_H
#define ECC_MUL_H

#include "ecc_ladder.h"

/* The fastest method for the curve. */
void ecc_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);
/* The same for the generator. */
void ecc_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                       ecc_secrecy secrecy);

/* Signed windows, left to right. Prime curves only. */
void ecc_mul_window(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);

/* The parts of that which do not depend on who runs the formulas. */

static inline unsigned ecc_window_count(const ecc_curve *curve) {
    return (curve->order_bits + ECC_WINDOW_BITS - 1U) / ECC_WINDOW_BITS;
}

typedef uint8_t ecc_window_digits[(ECC_ORDER_BITS + ECC_WINDOW_BITS - 1) / ECC_WINDOW_BITS];

/* Between these, run the window program on every digit but the first and the last, from the top. */
void ecc_window_begin(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                      const ecc_scalar k, const ecc_point *p);
void ecc_window_end(const ecc_curve *curve, ecc_point *r, const ecc_window_digits digits,
                    ecc_word *registers);

#endif
