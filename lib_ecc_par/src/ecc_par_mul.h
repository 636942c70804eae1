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

/* In: 2 <= cores <= the maximum. */
void ecc_par_mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                        const ecc_point *p, unsigned cores);
/* Prime curves only. */
void ecc_par_mul_buckets(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, unsigned cores);

/* Folds to 0 in a build for one core, which then links no schedule. */
static inline int ecc_par_is_shared(unsigned cores) {
    return ECC_PAR_CONF_MAX_CORES > 1 && cores > 1;
}

#endif
