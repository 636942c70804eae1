/* The comb of ecc_comb.h on several cores. Each takes a part, and they need not talk until the end.
 */
#ifndef ECC_PAR_COMB_H
#define ECC_PAR_COMB_H

#include "ecc_comb.h"
#include "ecc_par_mul.h"

/* Returns the curve's parts, in ROM. Core i of a team has the two from twice its
 * ecc_par_table_index(). It takes the second if the last core also divides by a scalar, and that
 * core's part may then be empty. The generator cuts them so that all cores end together
 * (codegen/combs.py). */
const ecc_comb_part *ecc_par_comb_parts(const ecc_curve *curve);

/* r = k * G, not yet affine. Unless `pair` is NULL it also does ecc_scalar_divide_pair().
 * In: k < n, and 2 <= cores <= ECC_PAR_TEAM_CORES. */
void ecc_par_mul_comb(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, ecc_secrecy secrecy,
                      ecc_scalar *pair, unsigned cores);

#endif
