/* The ladder of Lopez and Dahab on binary curves, and what the co-Z ladder shares with it. */
#include "ecc_ladder.h"

ecc_word ecc_ladder_digits(uint8_t *digits, const ecc_word *k, unsigned bits, ecc_word previous) {
    while (bits-- > 0) {
        const ecc_word bit = ecc_words_bit(k, bits);
        *digits++ = (uint8_t)(bit ^ previous ^ 1);
        previous = bit;
    }
    return previous;
}

void ecc_ladder_results(const ecc_curve *curve, ecc_point *r, ecc_point *next,
                        const ecc_ladder *ladder, ecc_word *registers) {
    ecc_point_load(curve, r, ECC_REG(X2));
    ecc_point_load(curve, next, ECC_REG(X1));
    const ecc_point doubled = *r;
    ecc_point_copy_if(curve, r, next, ladder->last_bit);
    ecc_point_copy_if(curve, next, &doubled, ladder->last_bit);
}

/* Lopez and Dahab's x-only formulas are right for infinity, so the ladder starts there. */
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

/* With p = (x, y), kp = (X/Z, ?) and (k + 1)p = (X'/Z', ?), the y of kp is
 * y + (X + xZ) ((X + xZ)(X' + xZ') + (x^2 + y) ZZ') / (x Z^2 Z'). */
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
    ecc_fe_add(field, r->y, r->y, next.x);
    ecc_fe_mul(field, r->y, r->y, gap);
    ecc_fe_sqr(field, t, p->x);
    ecc_fe_add(field, t, t, p->y);
    ecc_fe_mul(field, t, t, zz);
    ecc_fe_add(field, r->y, r->y, t);
    ecc_fe_mul(field, r->y, r->y, gap);

    ecc_fe_mul(field, zz, zz, p->x);
    ecc_fe_mul(field, r->x, r->x, zz);
    ecc_fe_mul(field, r->z, r->z, zz);
    ecc_fe_mul(field, t, p->y, r->z);
    ecc_fe_add(field, r->y, r->y, t);

    next = *p;
    ecc_point_negate(curve, &next);
    ecc_point_copy_if(curve, r, &next, is_minus_p);
}

void ecc_mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p) {
    ecc_word registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_ladder ladder;
    ecc_ladder_begin(curve, &ladder, registers, k, p);
    ecc_run(&curve->field, ecc_program_ladder(curve), registers, ladder.digits, curve->order_bits);
    ecc_ladder_end(curve, r, &ladder, registers);
}
