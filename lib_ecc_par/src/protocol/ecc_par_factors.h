/* The two factors of a verification, with s inverted on several cores. */
#ifndef ECC_PAR_FACTORS_H
#define ECC_PAR_FACTORS_H

#include "ecc_par_invert.h"
#include "ecc_protocol.h"

/* Does what ecc_verify_find_factors_var() does. In: cores >= 2. */
void ecc_par_find_factors(ecc_verifying *verifying, unsigned cores);

/* These two are its first and its last step, for cores that are running already. The first opens
 * the division's links, and the second leaves job.k ready for ecc_verify_find_factor(). */
void ecc_par_begin_inverting_s(ecc_par_division *division, const ecc_verifying *verifying,
                               unsigned cores);
void ecc_par_end_inverting_s(const ecc_par_division *division, ecc_verifying *verifying);

#endif
