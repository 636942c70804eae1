#include "ecc_par_factors.h"
#include "ecc_par_fork.h"

void ecc_par_begin_inverting_s(ecc_par_division *division, const ecc_verifying *verifying,
                               unsigned cores) {
    const ecc_curve *curve = &verifying->job.curve;
    ecc_scalar n, radix;
    ecc_scalar_order(curve, n);
    ecc_scalar_radix(curve, radix);
    ecc_division_begin(&division->division.prime, radix, verifying->job.k, n, curve->order_inverse,
                       curve->order_bits);
    ecc_par_division_open(division, cores);
}

void ecc_par_end_inverting_s(const ecc_par_division *division, ecc_verifying *verifying) {
    const ecc_curve *curve = &verifying->job.curve;
    ecc_scalar n;
    ecc_scalar_order(curve, n);
    ecc_division_end(&division->division.prime, verifying->job.k, n, curve->order_bits);
}

void ecc_par_find_factors(ecc_verifying *verifying, unsigned cores) {
    ecc_par_division division;
    ecc_par_begin_inverting_s(&division, verifying, cores);
    if (ECC_PAR_CONF_MAX_CORES > 1) { /* a build for one core has no `par`, and never comes here */
        ecc_par_fork_inversion(&division, division.cores);
    }
    ecc_par_division_close(&division);
    ecc_par_end_inverting_s(&division, verifying);
    ecc_verify_find_factor(verifying, ECC_OF_KEY);
    ecc_verify_find_factor(verifying, ECC_OF_GENERATOR);
}
