/* Scalar multiplication on one core. Unless its name ends in _var, each is constant-time in k.
 *
 * In: k in [0, n - 1], and an affine, public p of order n. The result is not yet affine, and may
 * take the place of p. */
#ifndef ECC_MUL_H
#define ECC_MUL_H

#include "ecc_point.h"
#include "ecc_recode.h"

/* r = k * p, by the fastest method for the curve. */
void ecc_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);

/* r = k * G. With ECC_PUBLIC_VAR, the digits of k may index a table. */
void ecc_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                       ecc_secrecy secrecy);
/* r = k * p + g * G, which may be infinity. In: k is not 0. */
void ecc_mul_sum_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                     const ecc_scalar g);

#endif
