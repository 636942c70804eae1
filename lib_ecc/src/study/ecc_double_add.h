/* Left-to-right double-and-add. It starts at the leading one, and branches on every bit after. */
#ifndef ECC_DOUBLE_ADD_H
#define ECC_DOUBLE_ADD_H

#include "ecc_protocol.h"

enum { ECC_DOUBLE_ADD_MAX_STEPS = 2 * 32 * ECC_SCALAR_WORDS };

/* As ecc_multiply_prepare(), for any scalar that is no longer than a key or a coordinate. Out: a k
 * with the same multiple that the method is right for, or 0 if the multiple is infinity. */
ecc_status ecc_double_add_prepare_var(ecc_job *job, ecc_curve_id curve, const uint8_t *result,
                                      size_t result_size, const uint8_t *scalar, size_t scalar_size,
                                      const uint8_t *point, size_t point_size);

/* In: k in [1, n - 1], or one other than 0 from the function above. */
void ecc_mul_double_add_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                            const ecc_point *p);

/* The parts of that which do not depend on who runs the formulas. */

/* Writes a 0 for each run of the double program and a 1 for each of add_affine. Returns the count.
 */
unsigned ecc_double_add_steps_var(uint8_t *steps, const ecc_scalar k);
void ecc_double_add_begin(const ecc_curve *curve, ecc_word *registers, const ecc_point *p);
void ecc_double_add_end(const ecc_curve *curve, ecc_point *r, ecc_word *registers);

#endif
