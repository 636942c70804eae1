/* Scalar multiplication on a prime curve by windows of four bits, whose digits are all odd.
 *
 * Each addition but the last adds +-1, ..., +-15 times p to 16j times p, for an odd j with
 * 16j < n - 15, so it never meets equal or opposite points. The last one can: opposite points
 * rightly give infinity, and equal ones are mended at the end. */
#ifndef ECC_WINDOW_H
#define ECC_WINDOW_H

#include "ecc_mul.h"

/* As ecc_mul(). */
void ecc_mul_window(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);

/* The parts of that which do not depend on who runs the formulas. They work on
 * ECC_REGISTERS_WITH_TABLES, in this order. */

/* The tables get p, 3p, ..., 15p, Jacobian, and z the Z of the last. If `for_affine`, TABLE_Z holds
 * only the ratio of each Z to the one before. */
void ecc_window_fill_tables(const ecc_curve *curve, ecc_word *registers, ecc_fe z,
                            const ecc_point *p, int for_affine);
/* If `for_affine`. In: the inverse of that z. */
void ecc_window_make_affine(const ecc_curve *curve, ecc_word *registers, ecc_fe z);

/* Recodes k, from the top digit down, and starts point 1 with the first. */
void ecc_window_begin(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                      const ecc_scalar k);
/* After the window program has run on every other digit. */
void ecc_window_end(const ecc_curve *curve, ecc_point *r, const ecc_window_digits digits,
                    ecc_word *registers);

/* The first three of those, for affine tables. */
void ecc_window_begin_affine(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                             const ecc_scalar k, const ecc_point *p);

#endif
