/* Left-to-right double-and-add. It starts at the leading one, and branches on every bit after. */
#ifndef ECC_DOUBLE_ADD_H
#define ECC_DOUBLE_ADD_H

#include "ecc_protocol.h"

enum { ECC_DOUBLE_ADD_MAX_STEPS = 2 * 32 * ECC_SCALAR_WORDS };

/* Does what ecc_multiply_prepare() does, for any scalar that is no longer than a key or a
 * coordinate. Out: job->k gives the same multiple and is one that the method is right for, or it is
 * 0 if the multiple is infinity. */
ecc_status ecc_double_add_prepare_var(ecc_job *job, ecc_curve_id curve, const uint8_t *result,
                                      size_t result_size, const uint8_t *scalar, size_t scalar_size,
                                      const uint8_t *point, size_t point_size);

/* r = k * p, which is not affine. In: p is affine, and k is in [1, n - 1] or is a scalar other than
 * 0 from ecc_double_add_prepare_var(). */
void ecc_mul_double_add_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                            const ecc_point *p);

/* The functions below are the steps of that method which one core and a team share. */

/* Writes a 0 for each run of the double program that k needs, and a 1 for each run of add_affine,
 * in order. Returns their count. */
unsigned ecc_double_add_steps_var(uint8_t *steps, const ecc_scalar k);

/* Sets the registers up for the first of those runs, with p as both the running sum and the
 * addend. */
void ecc_double_add_begin(const ecc_curve *curve, ecc_word *registers, const ecc_point *p);

/* r = the running sum, as an ecc_point. In: all the runs have been made. */
void ecc_double_add_end(const ecc_curve *curve, ecc_point *r, ecc_word *registers);

#endif
