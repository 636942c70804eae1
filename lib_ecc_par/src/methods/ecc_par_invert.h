/* Inversion on two or three cores. The lead takes the division steps. A second core applies each
 * batch's matrix to d and e while the lead finds the next (ecc_division.h). In a prime field a
 * third does the same for f and g, of which the lead then works out only the lowest limbs. */
#ifndef ECC_PAR_INVERT_H
#define ECC_PAR_INVERT_H

#include "ecc_division.h"
#include "ecc_fe25519.h"
#include "ecc_par_link.h"
#include "ecc_point.h"

/* All are constant-time. In: `cores` has come from ecc_par_fit_cores(), with links. */

/* Makes p affine. Infinity becomes (0, 0, 1), which is on no curve. */
void ecc_par_normalise(const ecc_curve *curve, ecc_point *p, unsigned cores);

/* Does what ecc_25519_invert() does. */
void ecc_par_25519_invert(ecc_fe25519 a, unsigned cores);

/* The rest is for cores that are running already. Between the two functions, each of them calls
 * ecc_par_inversion_task(). The division must have begun, and can be ended once they all return. */
typedef struct {
    ecc_par_link links[2][2]; /* for each other core, the lead's end and then its own */
    unsigned cores;
    int is_binary;
    union {
        int32_t prime[4];
        uint32_t binary[4];
    } matrices[2];
    union {
        ecc_division prime;
        ecc_poly_division binary;
    } division;
} ecc_par_division;

void ecc_par_division_open(ecc_par_division *job, unsigned cores);
void ecc_par_division_close(ecc_par_division *job);

#endif
