/* The choice of method. */
#include "ecc_mul.h"
#include "ecc_comb.h"
#include "ecc_ladder.h"
#include "ecc_sliding.h"
#include "ecc_tau.h"
#include "ecc_window.h"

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
    if (ECC_USES_COMB) {
        ecc_comb_scalar recoded;
        ecc_comb_recode(curve, &recoded, k, secrecy);
        ecc_comb_sum(curve, r, &recoded, ecc_comb_whole(curve));
        if (ecc_curve_is_binary(curve)) {
            ecc_point_from_lambda(curve, r);
        }
    } else {
        ecc_point_generator(curve, r);
        ecc_mul(curve, r, k, r);
    }
}

void ecc_mul_sum_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                     const ecc_scalar g) {
    if (!ECC_IS_SMALL && !ecc_curve_is_binary(curve)) {
        ecc_mul_sliding_var(curve, r, k, p, g);
    } else {
        ecc_point other;
        ecc_mul(curve, r, k, p);
        ecc_mul_generator(curve, &other, g, ECC_PUBLIC_VAR);
        ecc_point_add(curve, r, &other);
    }
}
