/* Scalar multiplication on a Koblitz curve, where tau(x, y) = (x^2, y^2) replaces doubling
 * (Solinas, 2000).
 *
 * tau^2 = mu tau - 2, with mu = 1 if a = 1 and -1 if a = 0. The scalar becomes a sum of +-tau^i,
 * with a term for every i, which is taken four terms at a time as in ecc_recode.h. */
#ifndef ECC_TAU_H
#define ECC_TAU_H

#include "ecc_point.h"
#include "ecc_scalar.h"

#define ECC_TAU_DIGITS_FOR(order_bits) (((order_bits) + 8 + 3) / 4)

/* A recoded scalar has its most significant digit first. */
typedef uint8_t ecc_tau_digits[ECC_TAU_DIGITS_FOR(ECC_ORDER_BITS)];

/* Returns how many digits every scalar of the curve is recoded into. */
static inline unsigned ecc_tau_digit_count(const ecc_curve *curve) {
    return ECC_TAU_DIGITS_FOR((unsigned)curve->order_bits);
}

/* Returns the constants that reduce a scalar, which are in ROM. codegen/koblitz.py generates them,
 * and ecc_tau_recode.c describes their rows. */
const ecc_word *ecc_tau_constants(const ecc_curve *curve);

/* Recodes k into digits whose terms act on a point of order n as k does. In: k is in [0, n - 1]. */
void ecc_tau_recode(const ecc_curve *curve, ecc_tau_digits digits, const ecc_scalar k);

/* r = k * p, under the conditions of ecc_mul.h. In: a Koblitz curve. */
void ecc_mul_tau(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p);

/* The functions below are the steps of that method which one core and a team share. `registers`
 * has ECC_REGISTERS_WITH_TABLES registers, and the calls come in this order. */

typedef struct {
    ecc_tau_digits digits;
    ecc_point base, pairs[2]; /* p, and then (tau - 1) p and (tau + 1) p */
} ecc_tau;

/* The tables take one addition for each pair, and then one for each entry, in any order. */
enum { ECC_TAU_PAIRS = 2, ECC_TAU_ADDITIONS = ECC_TAU_PAIRS + ECC_TABLE_ENTRIES };

/* tau->base = p, in lambda coordinates. In: p is affine and has order n. */
void ecc_tau_set_base(const ecc_curve *curve, ecc_tau *tau, const ecc_point *p);

/* Sets points 1 and 2 of `scratch` to the operands of one of the ECC_TAU_ADDITIONS. Next, the
 * caller runs the lambda_add program on `scratch`, and calls ecc_tau_keep_sum().
 *
 * In: tau->base is set, and for an entry's addition both pairs are too. `scratch` is `registers`,
 * or has at least ECC_REGISTERS_LAMBDA_ADD registers of its own. */
void ecc_tau_set_addends(const ecc_curve *curve, const ecc_tau *tau, ecc_word *scratch,
                         unsigned addition);

/* Copies that addition's sum from point 1 of `scratch` to its place, which is one of tau->pairs or
 * an entry of the tables in `registers`. */
void ecc_tau_keep_sum(const ecc_curve *curve, ecc_tau *tau, ecc_word *registers, ecc_word *scratch,
                      unsigned addition);

/* Loads the curve's constants, and sets point 1 to the first digit's entry. In: the tables are
 * full, and tau->digits is set. Next, the caller runs a tau_window program once for each later
 * digit. */
void ecc_tau_start(const ecc_curve *curve, const ecc_tau *tau, ecc_word *registers);

/* r = k * p, which is not affine, and is no longer in lambda coordinates. It corrects the last
 * addition if that met equal points. In: a tau_window program has run on each digit after the
 * first. */
void ecc_tau_end(const ecc_curve *curve, ecc_point *r, const ecc_tau *tau, ecc_word *registers);

/* Does all the steps up to and including ecc_tau_start() on one core: it recodes k, and fills the
 * tables from p. The tables are not affine. */
void ecc_tau_begin(const ecc_curve *curve, ecc_tau *tau, ecc_word *registers, const ecc_scalar k,
                   const ecc_point *p);

#endif
