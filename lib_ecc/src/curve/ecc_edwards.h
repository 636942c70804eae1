/* The Edwards curve of Ed25519, -x^2 + y^2 = 1 + d x^2 y^2. Its formulas are right for all points,
 * so nothing here has an exceptional case. codegen/formulas/formulas25519.py has the coordinates.
 */
#ifndef ECC_EDWARDS_H
#define ECC_EDWARDS_H

#include "ecc_fe25519.h"
#include "ecc_recode.h"

/* In the order of the registers X1, Y1, Z1 and X2. */
typedef struct {
    ecc_fe25519 x, y, z, t;
} ecc_edwards_point;

enum { ECC_EDWARDS_DIGITS = 64 };

/* In ROM. Only the members for its order L are set, which is all that ecc_scalar.h and ecc_recode.h
 * read. */
extern const ecc_curve ECC_ROM ecc_25519_group;

static inline void ecc_edwards_load_group(ecc_curve *group) {
    ecc_rom_copy(group, &ecc_25519_group, sizeof *group);
}

/* ecc_edwards.c */

void ecc_edwards_set_neutral(ecc_edwards_point *r);

/* Four elements from `entry` up: p as it is to be added. */
void ecc_edwards_make_entry(ecc_fe25519 *entry, const ecc_edwards_point *p);

/* r += p. */
void ecc_edwards_add_to(ecc_edwards_point *r, const ecc_edwards_point *p);

/* Makes p affine: z becomes 1, and x and y come below the prime. */
void ecc_edwards_normalise(ecc_edwards_point *p);

/* 1 if p satisfies the curve's equation, else 0. */
ecc_word ecc_edwards_is_on_curve(const ecc_edwards_point *p);

/* In: an affine point. */
void ecc_edwards_encode(uint8_t bytes[ECC_25519_SIZE], const ecc_edwards_point *p);

/* Whether y is below p, and the sign bit is clear if x is 0. */
int ecc_edwards_is_canonical_var(const uint8_t bytes[ECC_25519_SIZE]);

/* Returns 0 if no point has that y. */
int ecc_edwards_decode_var(ecc_edwards_point *r, const uint8_t bytes[ECC_25519_SIZE]);

int ecc_edwards_has_small_order_var(const ecc_edwards_point *p);

/* ecc_edwards_comb.c: multiples of the base point, by the comb of ecc_comb.h. */

/* In ROM: for each block, three tables that hold 8 affine entries. */
extern const ecc_word ECC_ROM ecc_edwards_comb_points[];

typedef struct {
    uint8_t digits[ECC_EDWARDS_DIGITS];
    ecc_secrecy secrecy;
} ecc_edwards_teeth;

/* In: k < L. */
void ecc_edwards_recode(ecc_edwards_teeth *r, const ecc_scalar k, ecc_secrecy secrecy);

/* Part `index` of `count`. The parts add up to k times the base point, and a later one costs less.
 */
void ecc_edwards_comb_part(ecc_edwards_point *r, const ecc_edwards_teeth *k, unsigned index,
                           unsigned count);

static inline void ecc_edwards_mul_base(ecc_edwards_point *r, const ecc_scalar k,
                                        ecc_secrecy secrecy) {
    ecc_edwards_teeth teeth;
    ecc_edwards_recode(&teeth, k, secrecy);
    ecc_edwards_comb_part(r, &teeth, 0, 1);
}

/* ecc_edwards_window.c: k * p for a public k < L, on ECC_REGISTERS_WITH_TABLES registers. p may
 * have a part of small order, so k itself is used, and never k - L.
 */

void ecc_edwards_fill_tables(ecc_fe25519 *registers, const ecc_edwards_point *p);

/* The rest of it on one core, by sliding windows. */
void ecc_edwards_mul_var(ecc_edwards_point *r, ecc_fe25519 *registers, const ecc_scalar k);

/* Or for a team, whose schedule needs fixed windows. Between these, it runs one for each digit from
 * the second. */
void ecc_edwards_window_begin_var(ecc_fe25519 *registers, uint8_t digits[ECC_EDWARDS_DIGITS],
                                  const ecc_scalar k);
void ecc_edwards_window_end_var(ecc_edwards_point *r, ecc_fe25519 *registers, const ecc_scalar k);

#endif
