/* The functions of ecc_mul.h and ecc_point.h on several cores, with the same contracts. */
#ifndef ECC_PAR_MUL_H
#define ECC_PAR_MUL_H

#include "ecc_mul.h"
#include "ecc_par_schedules.h"

/* In: cores >= 1. */
void ecc_par_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                 unsigned cores);
/* `inverse`, unless it is NULL, gets 1 / k. */
void ecc_par_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                           ecc_secrecy secrecy, ecc_word *inverse, unsigned cores);

/* r += any `count` points. On a binary curve all come in lambda coordinates, and r leaves them.
 * In: cores >= 2. */
void ecc_par_add_up(const ecc_curve *curve, ecc_point *r, const ecc_point *points, unsigned count,
                    unsigned cores);

/* In: cores >= 2, and a Koblitz curve. */
void ecc_par_mul_tau(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                     unsigned cores);

/* In: cores >= 4, and a prime curve. */
void ecc_par_mul_buckets(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, unsigned cores);

#endif
