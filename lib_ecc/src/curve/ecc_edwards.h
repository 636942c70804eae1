/* The Edwards curve of Ed25519, -x^2 + y^2 = 1 + d x^2 y^2. Its formulas are right for all points,
 * so nothing here has an exceptional case. codegen/formulas/formulas25519.py has the coordinates.
 */
#ifndef ECC_EDWARDS_H
#define ECC_EDWARDS_H

#include "ecc_fe25519.h"
#include "ecc_recode.h"

/* A point is (x / z, y / z), and xy = zt. The members are in the order of the registers X1, Y1, Z1
 * and X2, so a point is copied to and from those as a block. */
typedef struct {
    ecc_fe25519 x, y, z, t;
} ecc_edwards_point;

enum { ECC_EDWARDS_DIGITS = 64 };

/* The group of the base point, in ROM. Only the members for its order L are set, which is all that
 * ecc_scalar.h and ecc_recode.h read. */
extern const ecc_curve ECC_ROM ecc_25519_group;

/* Copies that group to RAM, for the functions that take a curve. */
static inline void ecc_edwards_load_group(ecc_curve *group) {
    ecc_rom_copy(group, &ecc_25519_group, sizeof *group);
}

/* ecc_edwards.c has the operations on single points. */

/* r = (0, 1), the neutral element. */
void ecc_edwards_set_neutral(ecc_edwards_point *r);

/* Sets the four elements from `entry` up to (y + x, y - x, 2dt, 2z), which is the form in which the
 * addition's formula takes p. */
void ecc_edwards_make_entry(ecc_fe25519 *entry, const ecc_edwards_point *p);

/* r += p, for any two points of the curve. */
void ecc_edwards_add_to(ecc_edwards_point *r, const ecc_edwards_point *p);

/* p = -p if bit 0 of the digit is set. */
void ecc_edwards_negate_if_odd(ecc_edwards_point *p, uint8_t digit);

/* Makes p affine: z becomes 1, and x and y come below the prime. In: the caller has replaced p->z
 * by its inverse. */
void ecc_edwards_scale_to_affine(ecc_edwards_point *p);

/* Returns 1 if p satisfies the curve's equation, and otherwise 0. It need not be affine. */
ecc_word ecc_edwards_is_on_curve(const ecc_edwards_point *p);

/* Writes y, with the low bit of x as the top bit. In: p has been through
 * ecc_edwards_scale_to_affine(). */
void ecc_edwards_encode(uint8_t bytes[ECC_25519_SIZE], const ecc_edwards_point *p);

/* Whether an encoding is the only one of its point: y is below p, and the sign bit is clear if x is
 * 0. It does not check that a point has that y. */
int ecc_edwards_is_canonical_var(const uint8_t bytes[ECC_25519_SIZE]);

/* r = the affine point that the bytes encode. Returns 1, or 0 if no point has that y. */
int ecc_edwards_decode_var(ecc_edwards_point *r, const uint8_t bytes[ECC_25519_SIZE]);

/* Whether the order of p divides 8. In: p is on the curve. */
int ecc_edwards_has_small_order_var(const ecc_edwards_point *p);

/* ecc_edwards_comb.c works out multiples of the base point, by the comb of ecc_comb.h. */

/* The comb's tables are in ROM. Each block has 8 affine entries, as one table for each of y + x, y
 * - x and 2dt. */
extern const ecc_word ECC_ROM ecc_edwards_comb_points[];

typedef struct {
    uint8_t digits[ECC_EDWARDS_DIGITS];
    ecc_secrecy secrecy;
} ecc_edwards_teeth;

/* Recodes k for ecc_edwards_comb_part(), and notes whether its digits may index a table. In: k <
 * L. */
void ecc_edwards_recode(ecc_edwards_teeth *r, const ecc_scalar k, ecc_secrecy secrecy);

/* r = the part of the comb's sequence of ECC_EDWARDS_DIGITS places from `first` up to `end`. The
 * parts add up to k times the base point. A later part has fewer doublings, and so costs less. */
void ecc_edwards_comb_part(ecc_edwards_point *r, const ecc_edwards_teeth *k, unsigned first,
                           unsigned end);

/* r = k times the base point, on one core. In: k < L. Out: r is not affine. */
static inline void ecc_edwards_mul_base(ecc_edwards_point *r, const ecc_scalar k,
                                        ecc_secrecy secrecy) {
    ecc_edwards_teeth teeth;
    ecc_edwards_recode(&teeth, k, secrecy);
    ecc_edwards_comb_part(r, &teeth, 0, ECC_EDWARDS_DIGITS);
}

/* r = k * p on one core, by sliding windows (ecc_edwards_window.c). In: a public k < L. p may have
 * a part of small order, so k itself is used, and never k - L. */
void ecc_edwards_mul_var(ecc_edwards_point *r, const ecc_scalar k, const ecc_edwards_point *p);

#endif
