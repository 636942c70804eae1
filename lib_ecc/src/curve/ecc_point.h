/* Points, and their way into and out of the registers of a program. */
#ifndef ECC_POINT_H
#define ECC_POINT_H

#include "ecc_programs.h"

/* A point is (x/z, y/z), or infinity if z is 0. A point called affine has z = 1. */
typedef struct {
    ecc_fe ECC_ALIGNED x;
    ecc_fe y, z;
} ecc_point;

/* This is the address of register ECC_name, in a function that has `curve` and `registers`. */
#define ECC_REG(name) ecc_register(&curve->field, registers, ECC_##name)

/* Loads the curve's two constants into registers C1 and C2, for the formulas that read them. */
void ecc_point_prepare_registers(const ecc_curve *curve, ecc_word *registers);

/* Copies x, y and z to the three registers from `to` up. */
void ecc_point_store(const ecc_curve *curve, ecc_word *to, const ecc_point *p);

/* Copies the three registers from `from` up to x, y and z. */
void ecc_point_load(const ecc_curve *curve, ecc_point *r, ecc_word *from);

/* Converts point 1, in place, from the coordinates of ecc_program_double() to those of an
 * ecc_point. The former are Jacobian on a prime curve, and Lopez and Dahab's on a binary one. */
void ecc_point_homogenise(const ecc_curve *curve, ecc_word *registers);

/* Multiplies x by factor^2 and y by factor^3. In Jacobian coordinates, they then stand for the same
 * point once its Z has been multiplied by the factor. */
void ecc_point_rescale(const ecc_curve *curve, ecc_fe x, ecc_fe y, const ecc_fe factor);

/* r = G, which is affine. */
void ecc_point_generator(const ecc_curve *curve, ecc_point *r);

/* r = infinity, as (0, 1, 0). */
void ecc_point_set_infinity(const ecc_curve *curve, ecc_point *r);

/* p = -p. It need not be affine. */
void ecc_point_negate(const ecc_curve *curve, ecc_point *p);

/* r = p if `bit` is 1. It leaves r alone if `bit` is 0, in the same time. */
void ecc_point_copy_if(const ecc_curve *curve, ecc_point *r, const ecc_point *p, ecc_word bit);

/* Makes p affine. Infinity becomes (0, 0, 1), which is on no curve. */
void ecc_point_normalise(const ecc_curve *curve, ecc_point *p);

/* Makes p affine. In: the caller has replaced p->z by its inverse. */
void ecc_point_scale_to_affine(const ecc_curve *curve, ecc_point *p);

/* r += p, for any points of order n or infinity. */
void ecc_point_add(const ecc_curve *curve, ecc_point *r, const ecc_point *p);

/* Sets the three registers from `to` up to entry digit >> 1 of the three tables. It ignores bit 0,
 * which is the sign. The digit may be secret. */
void ecc_point_gather(const ecc_curve *curve, ecc_word *to, ecc_word *registers, uint8_t digit);

/* Makes point 1 the true sum, in constant time, after a formula that excludes equal points and
 * infinity has added `addend` to it. Every such formula gives Z = 0 for opposite points, which is
 * right, and X = 0 too for equal ones.
 *
 * In: both points have `coordinates` registers, of which Z is the third, and the program `twice`
 * doubles point 1 in those coordinates. `was_infinity` is 1 if point 1 was infinity before the
 * addition, and otherwise 0. The addend is not infinity, and lies in none of that program's
 * temporaries. Out: the addend is overwritten.
 *
 * It is inline because a frame of its own would deepen the stack of every core of a comb. */
static inline void ecc_point_correct_sum(const ecc_curve *curve, ecc_word *registers,
                                         const ecc_program *twice, ecc_word *addend,
                                         unsigned coordinates, ecc_word was_infinity) {
    const ecc_field *field = &curve->field;
    const unsigned words = coordinates * ecc_field_words(field);
    ecc_word *point = ECC_REG(X1);
    ecc_words_copy_if(point, addend, was_infinity, words);
    const ecc_word were_equal = ecc_fe_is_zero(field, point) & ecc_fe_is_zero(field, ECC_REG(Z1));
    for (unsigned i = 0; i < words; i++) {
        const ecc_word sum = point[i];
        point[i] = addend[i];
        addend[i] = sum;
    }
    ecc_run_once(field, twice, registers);
    ecc_words_copy_if(point, addend, 1 - were_equal, words);
}

/* The next three functions are for binary curves. Lambda coordinates (X, L, Z) have x = X/Z and
 * x + y/x = L/Z, and infinity has Z = 0. No point of order n has x = 0. */

/* Converts p, in place, to lambda coordinates, with L in the member y. */
void ecc_point_to_lambda(const ecc_curve *curve, ecc_point *p);

/* Converts p, in place, from lambda coordinates to those of any other ecc_point. */
void ecc_point_from_lambda(const ecc_curve *curve, ecc_point *p);

/* r += point 2, in lambda coordinates, where either may be infinity and they may be equal. In: r
 * was stored as point 1, and the lambda_add program has run. Out: points 1 and 2 are
 * overwritten. */
void ecc_point_finish_lambda_sum(const ecc_curve *curve, ecc_point *r, ecc_word *registers);

/* The last four functions take affine points, and are in ecc_point_check.c. */

/* Returns 1 if (x, y) satisfies the curve's equation, and otherwise 0. It is constant-time, so the
 * point may be secret. */
int ecc_point_is_on_curve(const ecc_curve *curve, const ecc_point *p);

/* Whether p is in the subgroup of order n. In: p is on the curve. */
int ecc_point_has_order_n_var(const ecc_curve *curve, const ecc_point *p);

/* Returns the bit by which a compressed point tells p from -p (SEC 1, 2.3.3). */
ecc_word ecc_point_y_bit(const ecc_curve *curve, const ecc_point *p);

/* Sets p->y so that the point has that p->x and that `y_bit`. If no point has that x, it leaves p
 * off the curve, so the caller must check it. */
void ecc_point_solve_for_y_var(const ecc_curve *curve, ecc_point *p, ecc_word y_bit);

#endif
