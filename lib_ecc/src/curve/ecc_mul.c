/* The choice of method. */
#include "ecc_mul.h"
#include "ecc_comb.h"
#include "ecc_tau.h"

void ecc_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p) {
    if (ecc_curve_is_koblitz(curve)) {
        ecc_mul_tau(curve, r, k, p);
    } else if (ecc_curve_is_binary(curve)) {
        ecc_mul_ladder(curve, r, k, p);
    } else {
        ecc_mul_window(curve, r, k, p);
    }
}

void ecc_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                       ecc_secrecy secrecy) {
    if (ECC_USES_COMB && !ecc_curve_is_binary(curve)) {
        ecc_comb_scalar recoded;
        ecc_comb_recode(curve, &recoded, k, secrecy);
        ecc_comb_part(curve, r, &recoded, 0, 1);
    } else {
        ecc_point_generator(curve, r);
        ecc_mul(curve, r, k, r);
    }
}
