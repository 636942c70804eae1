/* Points, and their way into and out of the registers of a program. */
#ifndef ECC_POINT_H
#define ECC_POINT_H

#include "ecc_programs.h"

/* (x/z, y/z), or infinity if z is 0. A point called affine has z = 1. */
typedef struct {
    ecc_fe x, y, z;
} ecc_point;

/* Register ECC_name, in a function that has `curve` and `registers`. */
#define ECC_REG(name) ecc_register(&curve->field, registers, ECC_##name)

/* Fills C1 and C2. */
void ecc_point_prepare_registers(const ecc_curve *curve, ecc_word *registers);

/* `to` and `from` are three registers in a row. */
void ecc_point_store(const ecc_curve *curve, ecc_word *to, const ecc_point *p);
void ecc_point_load(const ecc_curve *curve, ecc_point *r, ecc_word *from);

/* Point 1 goes from the coordinates of ecc_program_double() to those of an ecc_point. */
void ecc_point_homogenise(const ecc_curve *curve, ecc_word *registers);

/* The Jacobian x and y that go with a Z multiplied by `factor`. */
void ecc_point_rescale(const ecc_curve *curve, ecc_fe x, ecc_fe y, const ecc_fe factor);

void ecc_point_generator(const ecc_curve *curve, ecc_point *r);
void ecc_point_set_infinity(const ecc_curve *curve, ecc_point *r);
void ecc_point_negate(const ecc_curve *curve, ecc_point *p);
void ecc_point_copy_if(const ecc_curve *curve, ecc_point *r, const ecc_point *p, ecc_word bit);

/* Makes p affine. Infinity becomes (0, 0, 1), which is on no curve. */
void ecc_point_normalise(const ecc_curve *curve, ecc_point *p);

/* The same, given the inverse of p->z in its place. */
void ecc_point_scale_to_affine(const ecc_curve *curve, ecc_point *p);

/* r += p, for any points of order n or infinity. */
void ecc_point_add(const ecc_curve *curve, ecc_point *r, const ecc_point *p);

/* The three registers from `to` get the digit's entry of the three tables, without its sign. */
void ecc_point_gather(const ecc_curve *curve, ecc_word *to, ecc_word *registers, uint8_t digit);

/* Point 1 has just had `addend` added to it by a formula that excludes equal points and infinity.
 * This puts it right, in constant time. Both have that many coordinates, of which Z is the third,
 * and `twice` doubles in them. The addend is overwritten. It must not be infinity, or lie in a
 * temporary.
 *
 * Every such formula gives Z = 0 for opposite points, which is right, and X = 0 too for equal ones.
 */
void ecc_point_correct_sum(const ecc_curve *curve, ecc_word *registers, const ecc_program *twice,
                           ecc_word *addend, unsigned coordinates, ecc_word was_infinity);

/* Binary curves only. Lambda coordinates (X, L, Z) have x = X/Z and x + y/x = L/Z, and infinity has
 * Z = 0. No point of order n has x = 0. */

void ecc_point_to_lambda(const ecc_curve *curve, ecc_point *p);
void ecc_point_from_lambda(const ecc_curve *curve, ecc_point *p);

/* After the lambda_add program has added point 2 to r in point 1: r = their true sum. */
void ecc_point_finish_lambda_sum(const ecc_curve *curve, ecc_point *r, ecc_word *registers);

/* For affine points from outside (ecc_point_check.c). */

int ecc_point_is_on_curve(const ecc_curve *curve, const ecc_point *p);
/* In: a point on the curve. */
int ecc_point_has_order_n_var(const ecc_curve *curve, const ecc_point *p);
/* The bit of a compressed point that tells y from that of -p (SEC 1, 2.3.3). */
ecc_word ecc_point_y_bit(const ecc_curve *curve, const ecc_point *p);
/* Sets p->y from p->x. If no point has that x, p is left off the curve. */
void ecc_point_solve_for_y_var(const ecc_curve *curve, ecc_point *p, ecc_word y_bit);

#endif
