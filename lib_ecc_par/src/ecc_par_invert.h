/* Inversion on two cores. The lead takes the division steps and keeps f and g, which they need. The
 * other applies each matrix to d and e while the lead finds the next (ecc_division.h). */
#ifndef ECC_PAR_INVERT_H
#define ECC_PAR_INVERT_H

#include "ecc_point.h"

/* As ecc_point_normalise(). In: cores >= 1. */
void ecc_par_normalise(const ecc_curve *curve, ecc_point *p, unsigned cores);

#endif
