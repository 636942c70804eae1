/* The division of ecc_division.h for polynomials over GF(2), where halving is division by z.
 *
 * Let f and g have degree at most i and j, and delta = i - j. They start as the modulus and a, with
 * i = m and j = m - 1. Each step lowers i + j by one, so after 2m - 1 steps f is 1.
 *
 * d and e are not halved, but f's row is multiplied by z in its place, so that after s steps
 * d * a = z^s f. After 2m - 1 steps d is z times an element (Bernstein and Yang, section 6), and
 * each later step only multiplies it by z again. Higher terms never reach lower ones, so they are
 * dropped. */
#include "ecc_division.h"

/* A row holds each limb in the high half of its word. */
#define HIGH_HALF UINT32_C(0xffff0000)

void ecc_poly_division_begin(ecc_poly_division *division, const ecc_field *field, const ecc_fe a) {
    ecc_fe modulus;
    ecc_poly_row *row = division->fg + 1;
    xassert(ecc_field_words(field) > 0);
    ecc_fe_from_rom(field, modulus, field->constants, ECC_FIELD_MODULUS);
    for (unsigned i = 0; i < ecc_field_words(field); i++) {
        *row++ = (ecc_poly_row){modulus[i] << 16, a[i] << 16};
        *row++ = (ecc_poly_row){modulus[i] & HIGH_HALF, a[i] & HIGH_HALF};
    }
    division->count = field->bits / ECC_POLY_STEPS + 1U;
    division->batches = (2U * field->bits - 1 + ECC_POLY_STEPS - 1) / ECC_POLY_STEPS;
    division->de[division->batches] = (ecc_poly_row){0, (uint32_t)1 << 16};
}

/* A transform moves its limbs down a row, so d and e start at the top and end at row 0. */
void ecc_poly_division_apply_to_de(ecc_poly_division *division, const uint32_t matrix[4],
                                   unsigned left) {
    const unsigned done = division->batches - left;
    ecc_poly_transform(division->de + left - 1,
                       (done < division->count ? done : division->count) + 1, matrix);
}

void ecc_poly_division_end(const ecc_poly_division *division, const ecc_field *field, ecc_fe r) {
    /* d is z^shift times the element z^(2m - 2) / a, and 2 <= shift <= 16. */
    const unsigned n = ecc_field_words(field);
    const unsigned shift = ECC_POLY_STEPS * division->batches - (2U * field->bits - 2);
    ecc_word d[ECC_FE_WORDS + 1];
    ecc_words_set(d, 0, n + 1);
    for (unsigned i = 0; i <= division->count; i++) {
        d[i / 2] |= division->de[i].x >> (~i & 1) * 16; /* an even limb goes to the low half */
    }
    ecc_words_shift_right(d, shift, n + 1);
    ecc_fe_from_rom(field, r, field->constants, ECC_BINARY_DIVISION_FACTOR);
    ecc_fe_mul(field, r, r, d);
}

void ecc_poly_invert(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    ecc_poly_division division;
    uint32_t matrix[4];
    int32_t minus_delta = -1;
    ecc_poly_division_begin(&division, field, a);
    for (unsigned left = division.batches; left > 0; left--) {
        minus_delta = ecc_poly_steps(minus_delta, division.fg[1].x, division.fg[1].y, matrix);
        ecc_poly_division_apply_to_fg(&division, matrix, left);
        ecc_poly_division_apply_to_de(&division, matrix, left);
    }
    ecc_poly_division_end(&division, field, r);
}
