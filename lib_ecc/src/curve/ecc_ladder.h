/* Montgomery ladders. After the leading bits j of the scalar, the two points are jp and (j + 1)p.
 *
 * Point 2 is always the one that was doubled last, so nothing is ever swapped: a digit says whether
 * its bit is the same as the one before, and so whether point 2 is doubled again. */
#ifndef ECC_LADDER_H
#define ECC_LADDER_H

#include "ecc_point.h"
#include "ecc_scalar.h"

/* As ecc_mul(). The first is for binary curves. The second is for prime ones, and k must not be 0.
 */
void ecc_mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);
void ecc_mul_coz_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                        const ecc_point *p);

static inline void ecc_mul_either_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                                         const ecc_point *p) {
    ecc_curve_is_binary(curve) ? ecc_mul_ladder(curve, r, k, p)
                               : ecc_mul_coz_ladder(curve, r, k, p);
}

/* The parts of those that do not depend on who runs the formulas. */

typedef struct {
    ecc_point base;
    ecc_word last_bit, negate, is_one;
    uint8_t digits[ECC_ORDER_BITS];
} ecc_ladder;

/* Between begin and end, run the ladder program on order_bits digits. */
void ecc_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                      const ecc_scalar k, const ecc_point *p);
void ecc_ladder_end(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                    ecc_word *registers);
void ecc_coz_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                          const ecc_scalar k, const ecc_point *p);
void ecc_coz_ladder_end(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                        ecc_word *registers);

/* A digit for each of the low bits of k, from the top. Returns the last bit. */
ecc_word ecc_ladder_digits(uint8_t *digits, const ecc_word *k, unsigned bits, ecc_word previous);

/* r = kp and next = (k + 1)p, in whatever coordinates the ladder uses. */
void ecc_ladder_results(const ecc_curve *curve, ecc_point *r, ecc_point *next,
                        const ecc_ladder *ladder, ecc_word *registers);

#endif
