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

/* r = k * G. Unless `pair` is NULL, one core also does ecc_scalar_divide_pair() on it while the
 * others multiply. In: cores >= 1. */
void ecc_par_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                           ecc_secrecy secrecy, ecc_scalar *pair, unsigned cores);

/* Adds `count` >= 1 points to r. Any of them may be equal, opposite or infinity. On a binary curve
 * r and the points come in lambda coordinates, and r ends as an ordinary ecc_point. In: cores >= 2.
 */
void ecc_par_add_up(const ecc_curve *curve, ecc_point *r, const ecc_point *points, unsigned count,
                    unsigned cores);

/* r = k * p by windows of powers of tau (ecc_tau.h). In: a Koblitz curve, and cores >= 2. */
void ecc_par_mul_tau(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                     unsigned cores);

/* r = k * p by Yao's buckets. In: a prime curve, and cores >= 4. */
void ecc_par_mul_buckets(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, unsigned cores);

/* r = the sum of (2j + 1) * bucket j. The buckets are the Jacobian entries of the three tables, and
 * may be any points. In: an open team of 4 or more on ECC_PAR_REGISTERS_RUNNING_SUMS registers. */
void ecc_par_sum_buckets(const ecc_curve *curve, ecc_point *r, ecc_word *registers,
                         const ecc_par_team *team);

#endif
