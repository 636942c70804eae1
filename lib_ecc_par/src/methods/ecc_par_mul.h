/* Scalar multiplication and point addition on several cores.
 *
 * As in ecc_mul.h, k is in [0, n - 1], and p is affine, public and of order n. Each function is
 * constant-time in k. Its result is not yet affine, and may take the place of p. `cores` has come
 * from ecc_par_fit_cores() with ECC_PAR_LINKS_EVERY_WAY. */
#ifndef ECC_PAR_MUL_H
#define ECC_PAR_MUL_H

#include "ecc_mul.h"
#include "ecc_par_schedules.h"

/* r = k * p, by the fastest method for the curve on so many cores. In: cores >= 1. */
void ecc_par_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                 unsigned cores);

/* r = k * G. Unless `inverse` is NULL it also gets 1 / k mod n, which one core finds while the
 * others multiply. In: cores >= 1. */
void ecc_par_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                           ecc_secrecy secrecy, ecc_word *inverse, unsigned cores);

/* Adds `count` points to r. Any of them may be equal, opposite or infinity. On a binary curve r and
 * the points come in lambda coordinates, and r ends as an ordinary ecc_point. In: cores >= 2. */
void ecc_par_add_up(const ecc_curve *curve, ecc_point *r, const ecc_point *points, unsigned count,
                    unsigned cores);

/* r = k * p by windows of powers of tau (ecc_tau.h). In: a Koblitz curve, and cores >= 2. */
void ecc_par_mul_tau(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                     unsigned cores);

/* r = k * p by Yao's buckets. In: a prime curve, and cores >= 4. */
void ecc_par_mul_buckets(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, unsigned cores);

#endif
