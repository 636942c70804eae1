/* Multiples of Curve25519's base point on several cores, for X25519 and Ed25519. */
#ifndef ECC_PAR_EDWARDS_H
#define ECC_PAR_EDWARDS_H

#include "ecc_par_25519.h"
#include "ecc_par_schedules.h"
#include "ecc_protocol25519.h"

/* r = k times the base point, in constant time. Each core takes a part of the comb.
 * In: k < L, and `cores` has come from ecc_par_fit_cores(). */
void ecc_par_edwards_mul_base(ecc_edwards_point *r, const ecc_scalar k, unsigned cores);

#endif
