/* Scalar multiplication on a prime curve by windows of four bits, whose digits are all odd.
 *
 * Each addition but the last adds +-1, ..., +-15 times p to 16j times p, for an odd j with
 * 16j < n - 15, so it never meets equal or opposite points. The last one can: opposite points
 * rightly give infinity, and equal ones are corrected at the end. */
#ifndef ECC_WINDOW_H
#define ECC_WINDOW_H

#include "ecc_mul.h"

/* r = k * p, under the conditions of ecc_mul.h. In: a prime curve. */
void ecc_mul_window(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);

/* The functions below are the steps of that method which one core and a team share. `registers`
 * has ECC_REGISTERS_WITH_TABLES registers, and the calls come in this order. */

/* Fills the three tables with p, 3p, ..., 15p in Jacobian coordinates, and sets z to the Z of 15p.
 * It overwrites points 1 and 2. In: p is affine and has order n.
 *
 * If `keeps_ratios` is 0, the tables are ready to use. If it is 1, each entry of TABLE_Z holds only
 * the ratio of its Z to the one before, and ecc_window_make_affine() must follow. */
void ecc_window_fill_tables(const ecc_curve *curve, ecc_word *registers, ecc_fe z,
                            const ecc_point *p, int keeps_ratios);

/* Makes each entry of the tables affine, with Z = 1. In: ecc_window_fill_tables() has kept the
 * ratios, and z is the inverse of the z that it gave. Out: z is overwritten. */
void ecc_window_make_affine(const ecc_curve *curve, ecc_word *registers, ecc_fe z);

/* Recodes k into digits, most significant first, and sets point 1 to the first digit's multiple of
 * p. In: the tables are ready. Next, the caller runs the window program once for each later
 * digit. */
void ecc_window_begin(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                      const ecc_scalar k);

/* r = k * p, which is not affine. It corrects the last addition if that met equal points. In: the
 * window program has run on each digit after the first. Out: points 1 and 2 are overwritten. */
void ecc_window_end(const ecc_curve *curve, ecc_point *r, const ecc_window_digits digits,
                    ecc_word *registers);

/* Fills the tables from p, makes them affine, and then does what ecc_window_begin() does. */
void ecc_window_begin_affine(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                             const ecc_scalar k, const ecc_point *p);

#endif
