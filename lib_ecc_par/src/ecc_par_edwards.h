/* What X25519 and Ed25519 share on several cores. In: `cores` has been checked. */
#ifndef ECC_PAR_EDWARDS_H
#define ECC_PAR_EDWARDS_H

#include "ecc_par_25519.h"
#include "ecc_par_25519_schedules.h"
#include "ecc_protocol25519.h"

/* As ecc_edwards_mul_base(), for a secret k. Each core takes a part of the comb. */
void ecc_par_edwards_mul_base(ecc_edwards_point *r, const ecc_scalar k, unsigned cores);

/* As ecc_25519_run(), on a team. In: cores >= 2. */
void ecc_par_25519_run(const ecc_par_script *seats, ecc_fe25519 *registers, const uint8_t *digits,
                       unsigned runs, unsigned cores);

#endif
