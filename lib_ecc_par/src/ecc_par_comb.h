/* The comb of ecc_comb.h on several cores. Each takes a part, and they need not talk until the end.
 */
#ifndef ECC_PAR_COMB_H
#define ECC_PAR_COMB_H

#include "ecc_comb.h"
#include "ecc_par_mul.h"

/* In ROM: two parts for each seat. The second is for when the last core also inverts a scalar,
 * and may then be empty. The generator cuts them so that all cores end together (codegen/combs.py).
 */
const ecc_comb_part *ecc_par_comb_parts(const ecc_curve *curve);

/* As ecc_par_mul_generator(). In: 2 <= cores <= ECC_PAR_WIDEST. */
void ecc_par_mul_comb(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, ecc_secrecy secrecy,
                      ecc_word *inverse, unsigned cores);

#endif
