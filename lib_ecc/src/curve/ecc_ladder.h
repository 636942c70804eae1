/* Montgomery ladders. After the leading bits j of the scalar, the two points are jp and (j + 1)p.
 *
 * Point 2 is always the one that was doubled last, so nothing is ever swapped: a digit says whether
 * its bit is the same as the one before, and so whether point 2 is doubled again. */
#ifndef ECC_LADDER_H
#define ECC_LADDER_H

#include "ecc_point.h"
#include "ecc_scalar.h"

/* r = k * p on a binary curve, by Lopez and Dahab's ladder, with the contract of ecc_mul.h. */
void ecc_mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);

/* r = k * p on a prime curve, by the co-Z ladder, with the contract of ecc_mul.h. In: k is not 0.
 */
void ecc_mul_coz_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                        const ecc_point *p);

/* r = k * p by whichever of those two ladders suits the curve. In: k is not 0. */
static inline void ecc_mul_either_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                                         const ecc_point *p) {
    if (ecc_curve_is_binary(curve)) {
        ecc_mul_ladder(curve, r, k, p);
    } else {
        ecc_mul_coz_ladder(curve, r, k, p);
    }
}

/* The rest of this header is for a caller that runs the ladder's steps itself, as a team does. It
 * calls a `begin`, runs ecc_program_ladder() once for each of the order_bits digits, and calls the
 * matching `end`. All three work on the same ECC_REGISTERS. */

/* What a ladder keeps from its beginning for its end. */
typedef struct {
    ecc_point base;
    ecc_word last_bit;       /* of the scalar that the steps follow */
    ecc_word negate, is_one; /* co-Z only: whether that scalar stands for n - k, or for 1 */
    uint8_t digits[ECC_ORDER_BITS];
} ecc_ladder;

/* Recodes k into the ladder's digits, and loads the registers for the first step.
 * In: a binary curve, k < n, and an affine p of order n. */
void ecc_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                      const ecc_scalar k, const ecc_point *p);

/* r = k * p, not yet affine. In: the steps have run since ecc_ladder_begin(). */
void ecc_ladder_end(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                    ecc_word *registers);

/* Recodes k into the ladder's digits, and loads the registers for the first step.
 * In: a prime curve, 0 < k < n, and an affine p of order n. */
void ecc_coz_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                          const ecc_scalar k, const ecc_point *p);

/* r = k * p, not yet affine. In: the steps have run since ecc_coz_ladder_begin(). */
void ecc_coz_ladder_end(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                        ecc_word *registers);

/* Begins whichever ladder suits the curve. In: 0 < k < n, and an affine p of order n. */
static inline void ecc_either_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder,
                                           ecc_word *registers, const ecc_scalar k,
                                           const ecc_point *p) {
    if (ecc_curve_is_binary(curve)) {
        ecc_ladder_begin(curve, ladder, registers, k, p);
    } else {
        ecc_coz_ladder_begin(curve, ladder, registers, k, p);
    }
}

/* r = k * p, not yet affine. In: the steps have run since ecc_either_ladder_begin(). */
static inline void ecc_either_ladder_end(const ecc_curve *curve, ecc_point *r,
                                         const ecc_ladder *ladder, ecc_word *registers) {
    if (ecc_curve_is_binary(curve)) {
        ecc_ladder_end(curve, r, ladder, registers);
    } else {
        ecc_coz_ladder_end(curve, r, ladder, registers);
    }
}

/* Writes a digit for each of the low `bits` bits of k, from the top, and returns the lowest bit.
 * `previous` is the bit that is taken to come before them all. */
ecc_word ecc_ladder_digits(uint8_t *digits, const ecc_word *k, unsigned bits, ecc_word previous);

/* After the last step: r = kp and next = (k + 1)p, in whatever coordinates the ladder uses. */
void ecc_ladder_results(const ecc_curve *curve, ecc_point *r, ecc_point *next,
                        const ecc_ladder *ladder, ecc_word *registers);

#endif
