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

/* d and e stay in (-2m, m), which takes one bit more than m. */
#define ECC_LIMBS_FOR(bits) (((bits) + 1 + ECC_DIVSTEPS) / ECC_DIVSTEPS)

typedef struct {
    unsigned count, batches;
    ecc_word m_inverse;
    ecc_limb_row fg[1 + ECC_LIMBS_FOR(32 * ECC_MAX_WORDS)];
    ecc_limb_row de[1 + ECC_LIMBS_FOR(32 * ECC_MAX_WORDS)];
} ecc_division;

/* The arguments are those of ecc_mod_divide(). */
void ecc_division_begin(ecc_division *division, const ecc_word *scale, const ecc_word *a,
                        const ecc_word *m, ecc_word m_inverse, unsigned bits);
void ecc_division_apply_to_de(ecc_division *division, const int32_t matrix[4]);
void ecc_division_end(const ecc_division *division, ecc_word *r, const ecc_word *m, unsigned bits);

/* A batch uses up one limb of f and g, and in the end only the lowest is read. So with `left`
 * batches to go, this one included, only so many limbs matter. */
static inline unsigned ecc_division_live_limbs(unsigned count, unsigned left) {
    return left < count ? left + 1 : count;
}

static inline void ecc_division_apply_to_fg(ecc_division *division, const int32_t matrix[4],
                                            unsigned left) {
    ecc_limbs_transform(division->fg, ecc_division_live_limbs(division->count, left), matrix);
}

/* The same for 1 / a in a binary field, with limbs of ECC_POLY_STEPS bits. */
typedef struct {
    unsigned count, batches;
    ecc_poly_row fg[1 + 2 * ECC_FE_WORDS], de[1 + 4 * ECC_FE_WORDS];
} ecc_poly_division;

void ecc_poly_division_begin(ecc_poly_division *division, const ecc_field *field, const ecc_fe a);
void ecc_poly_division_apply_to_de(ecc_poly_division *division, const uint32_t matrix[4],
                                   unsigned left);
void ecc_poly_division_end(const ecc_poly_division *division, const ecc_field *field, ecc_fe r);

static inline void ecc_poly_division_apply_to_fg(ecc_poly_division *division,
                                                 const uint32_t matrix[4], unsigned left) {
    ecc_poly_transform(division->fg, ecc_division_live_limbs(division->count, left), matrix);
}

/* All of it on one core. */
void ecc_poly_invert(const ecc_field *field, ecc_fe r, const ecc_fe a);

#endif
