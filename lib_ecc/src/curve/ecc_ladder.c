/* The ladder of Lopez and Dahab on binary curves (CHES 1999), and what the co-Z ladder shares with
 * it. */
#include "ecc_ladder.h"

/* A step takes (jp, (j + 1)p) to (2jp, (2j + 1)p) for a bit 0, and to ((2j + 1)p, (2j + 2)p) for a
 * bit 1. So it doubles the lower point or the upper, and the result is again the lower or the
 * upper. A digit is 1 where the bit repeats. `previous` says which point 2 is at the start: 1 for
 * the upper. */
ecc_word ecc_ladder_digits(uint8_t *digits, const ecc_word *k, unsigned bits, ecc_word previous) {
    uint8_t *digit = digits + bits;
    for (unsigned low = 0; low < bits; low += 32) {
        /* A digit is 1 where a bit equals the one above it. They are written from the lowest. */
        const unsigned count = bits - low < 32 ? bits - low : 32;
        const ecc_word word = k[low / 32], top = (ecc_word)1 << (count - 1);
        const ecc_word above = low + 32 < bits ? k[low / 32 + 1] & 1 : previous;
        ecc_word same = ~(word ^ ((word >> 1 & (top - 1)) | above << (count - 1)));
        for (const uint8_t *end = digit - count; digit != end; same >>= 1) {
            *--digit = same & 1;
        }
    }
    return k[0] & 1;
}

/* Point 2 is the lower, kp, after a bit 0, and the upper after a bit 1. */
void ecc_ladder_results(const ecc_curve *curve, ecc_point *r, ecc_point *next,
                        const ecc_ladder *ladder, ecc_word *registers) {
    ecc_point_load(curve, r, ECC_REG(X2));
    ecc_point_load(curve, next, ECC_REG(X1));
    const ecc_point doubled = *r;
    ecc_point_copy_if(curve, r, next, ladder->last_bit);
    ecc_point_copy_if(curve, next, &doubled, ladder->last_bit);
}

/* Lopez and Dahab's x-only formulas are right for infinity, so the ladder starts there, with
 * j = 0, and leading zeros of k need no care. Point 2 = (x, Z = 0) is infinity, point 1 is p, and
 * X3 is the x of their difference, which never changes. In: p is affine, and its x is not 0. */
void ecc_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                      const ecc_scalar k, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ladder->base = *p;
    ecc_point_prepare_registers(curve, registers);
    ladder->last_bit = ecc_ladder_digits(ladder->digits, k, curve->order_bits, 0);
    ecc_point_store(curve, ECC_REG(X1), &ladder->base);
    ecc_point_store(curve, ECC_REG(X2), &ladder->base);
    ecc_fe_set_zero(field, ECC_REG(Z2));
    ecc_fe_copy(field, ECC_REG(X3), ladder->base.x);
}

/* Recovers y, as they do. With p = (x, y), kp = (X/Z, ?) and (k + 1)p = (X'/Z', ?), it is
 *
 *   y + gap (gap gap' + (x^2 + y) zz) / (x Z zz),
 *
 * where gap = X + xZ, gap' = X' + xZ' and zz = ZZ'. That denominator becomes the result's Z, so
 * there is no inversion. It is 0 in two cases. If Z is 0, the result is rightly infinity. If Z' is
 * 0, then kp = -p, which is selected at the end. */
void ecc_ladder_end(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                    ecc_word *registers) {
    const ecc_field *field = &curve->field;
    const ecc_point *p = &ladder->base;
    ecc_point next;
    ecc_fe zz, gap, t;
    ecc_ladder_results(curve, r, &next, ladder, registers);
    const ecc_word is_minus_p = ecc_fe_is_zero(field, next.z);

    ecc_fe_mul(field, zz, r->z, next.z);
    ecc_fe_mul(field, gap, p->x, r->z);
    ecc_fe_add(field, gap, gap, r->x);
    ecc_fe_mul(field, r->y, p->x, next.z);
    ecc_fe_add(field, r->y, r->y, next.x); /* gap' */
    ecc_fe_mul(field, r->y, r->y, gap);
    ecc_fe_sqr(field, t, p->x);
    ecc_fe_add(field, t, t, p->y);
    ecc_fe_mul(field, t, t, zz);
    ecc_fe_add(field, r->y, r->y, t);
    ecc_fe_mul(field, r->y, r->y, gap); /* the numerator */

    ecc_fe_mul(field, zz, zz, p->x); /* X and Z gain the factor x zz */
    ecc_fe_mul(field, r->x, r->x, zz);
    ecc_fe_mul(field, r->z, r->z, zz);
    ecc_fe_mul(field, t, p->y, r->z);
    ecc_fe_add(field, r->y, r->y, t);

    next = *p;
    ecc_point_negate(curve, &next);
    ecc_point_copy_if(curve, r, &next, is_minus_p);
}

void ecc_mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p) {
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_ladder ladder;
    ecc_ladder_begin(curve, &ladder, registers, k, p);
    ecc_run(&curve->field, ecc_program_ladder(curve), registers, ladder.digits, curve->order_bits);
    ecc_ladder_end(curve, r, &ladder, registers);
}
