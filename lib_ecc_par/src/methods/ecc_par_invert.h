/* Inversion on two cores. The lead takes the division steps and keeps f and g, which they need. The
 * other applies each matrix to d and e while the lead finds the next (ecc_division.h). */
#ifndef ECC_PAR_INVERT_H
#define ECC_PAR_INVERT_H

#include "ecc_point.h"

/* Makes p affine, in constant time, on one core or two. Infinity becomes (0, 0, 1), which is on no
 * curve. In: `cores` has come from ecc_par_fit_cores(). */
void ecc_par_normalise(const ecc_curve *curve, ecc_point *p, unsigned cores);

#endif
