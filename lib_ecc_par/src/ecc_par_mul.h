/* The functions of ecc_mul.h and ecc_point.h on several cores, with the same contracts. */
#ifndef ECC_PAR_MUL_H
#define ECC_PAR_MUL_H

#include "ecc_mul.h"
#include "ecc_par_schedules.h"

/* In: cores >= 1. */
void ecc_par_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                 unsigned cores);
void ecc_par_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                           ecc_secrecy secrecy, unsigned cores);
void ecc_par_point_add_var(const ecc_curve *curve, ecc_point *r, const ecc_point *p,
                           unsigned cores);

/* In: 2 <= cores <= the maximum, and a prime curve. */
void ecc_par_mul_buckets(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, unsigned cores);

#endif
