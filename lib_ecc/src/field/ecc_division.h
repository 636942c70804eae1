/* Modular division by Bernstein and Yang's division steps (2019), for integers and for polynomials.
 *
 * Steps turn (f, g) from (modulus, a) into (a unit, 0). They are taken in batches, on the lowest
 * limbs alone, and each batch yields a matrix. That is then applied to the whole of f and g, and to
 * d and e, which end as the quotient. The parts are apart so that several cores can overlap them:
 *
 *     begin; for each batch: steps, apply_to_fg, apply_to_de; end. */
#ifndef ECC_DIVISION_H
#define ECC_DIVISION_H

#include "ecc_field.h"

/* This many limbs hold d and e, which stay in (-2m, m) and so take one bit more than m. */
#define ECC_LIMBS_FOR(bits) (((bits) + 1 + ECC_DIVSTEPS) / ECC_DIVSTEPS)

typedef struct {
    unsigned count, batches;
    ecc_word m_inverse;
    ecc_limb_row fg[1 + ECC_LIMBS_FOR(32 * ECC_MAX_WORDS)];
    ecc_limb_row de[1 + ECC_LIMBS_FOR(32 * ECC_MAX_WORDS)];
} ecc_division;

/* Starts scale / a mod m, under the conditions of ecc_mod_divide(): it sets f = m, g = a, d = 0 and
 * e = scale. Out: `count` is the number of limbs, and `batches` is how many batches must follow. */
void ecc_division_begin(ecc_division *division, const ecc_word *scale, const ecc_word *a,
                        const ecc_word *m, ecc_word m_inverse, unsigned bits);

/* (d, e) = matrix * (d, e) / 2^30 mod m, for one batch's matrix. In and out: both are in (-2m,
 * m). */
void ecc_division_apply_to_de(ecc_division *division, const int32_t matrix[4]);

/* r = the quotient, in [0, m). In: the matrix of every batch has been applied to all four
 * numbers. */
void ecc_division_end(const ecc_division *division, ecc_word *r, const ecc_word *m, unsigned bits);

/* Returns how many of the `count` limbs of f and g still matter with `left` batches to go, this one
 * included. A batch uses up one limb, and in the end only the lowest is read. */
static inline unsigned ecc_division_live_limbs(unsigned count, unsigned left) {
    return left < count ? left + 1 : count;
}

/* (f, g) = matrix * (f, g) / 2^30, which is exact, on the limbs that still matter with `left`
 * batches to go. */
static inline void ecc_division_apply_to_fg(ecc_division *division, const int32_t matrix[4],
                                            unsigned left) {
    ecc_limbs_transform(division->fg, ecc_division_live_limbs(division->count, left), matrix);
}

/* This is the state of 1 / a in a binary field. Its limbs have ECC_POLY_STEPS bits. */
typedef struct {
    unsigned count, batches;
    ecc_poly_row fg[1 + 2 * ECC_FE_WORDS], de[1 + 4 * ECC_FE_WORDS];
} ecc_poly_division;

/* Starts 1 / a: it sets f to the field's polynomial, g = a, d = 0 and e = 1. Out: `count` is the
 * number of limbs, and `batches` is how many batches must follow. */
void ecc_poly_division_begin(ecc_poly_division *division, const ecc_field *field, const ecc_fe a);

/* (d, e) = matrix * (d, e), for one batch's matrix. `left` counts the batches to go, this one
 * included. */
void ecc_poly_division_apply_to_de(ecc_poly_division *division, const uint32_t matrix[4],
                                   unsigned left);

/* r = 1 / a, or 0 if a was 0. In: the matrix of every batch has been applied to d and e. */
void ecc_poly_division_end(const ecc_poly_division *division, const ecc_field *field, ecc_fe r);

/* (f, g) = matrix * (f, g) / z^ECC_POLY_STEPS, on the limbs that still matter with `left` batches
 * to go. */
static inline void ecc_poly_division_apply_to_fg(ecc_poly_division *division,
                                                 const uint32_t matrix[4], unsigned left) {
    ecc_poly_transform(division->fg, ecc_division_live_limbs(division->count, left), matrix);
}

/* r = 1 / a in a binary field, or 0 if a is 0. It takes all those steps on one core. */
void ecc_poly_invert(const ecc_field *field, ecc_fe r, const ecc_fe a);

#endif
