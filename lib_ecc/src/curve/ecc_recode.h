/* A scalar k in [0, n] as D digits of four terms. It is written as a sum of +-2^i with one term for
 * every i below 4D. The terms add up to k or k - n, whichever is odd.
 *
 * Bit 0 of a digit says that its top term is negative. Bit t + 1 says that its term t has the same
 * sign as the top one. */
#ifndef ECC_RECODE_H
#define ECC_RECODE_H

#include "ecc_programs.h"
#include "ecc_scalar.h"

/* Returns D, the number of digits, which is the same for every scalar of the curve. */
static inline unsigned ecc_window_count(const ecc_curve *curve) {
    return (curve->order_bits + ECC_WINDOW_BITS - 1U) / ECC_WINDOW_BITS;
}

typedef uint8_t ecc_window_digits[(ECC_ORDER_BITS + ECC_WINDOW_BITS - 1) / ECC_WINDOW_BITS];

/* Writes the D digits of k, lowest first, for a method of windows. Digit j has the terms at 4j + t,
 * and so stands for +-(2 * (digit >> 1) + 1) * 16^j. */
void ecc_recode_windows(const ecc_curve *curve, uint8_t *digits, const ecc_scalar k);

/* Writes the D digits of k for a comb. Digit j has the terms at j + tD. */
void ecc_recode_teeth(const ecc_curve *curve, uint8_t *digits, const ecc_scalar k);

#endif
