/* The co-Z ladder on prime curves (Goundar, Joye, Miyaji, Rivain and Venelli, 2011). */
#include "ecc_ladder.h"

/* The co-Z formulas fail if j, j + 1 or 2j + 1 is 0 mod n. With k + n or k + 2n as the scalar,
 * whichever has its leading one at bit order_bits, that happens for k = 1, n - 2 and n - 1 alone.
 * Taking the smaller of k and n - k removes two of them, and the answer for 1 is p itself. */
void ecc_coz_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                          const ecc_scalar given, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_scalar n, k, other;
    ladder->base = *p;
    ecc_point_prepare_registers(curve, registers);
    ecc_scalar_order(curve, n);
    ecc_words_set(k, 0, ECC_SCALAR_WORDS);
    ecc_words_copy(k, given, curve->order_words);

    /* Z is recovered by a division by the x of p. If that is 0, 2p and k/2 take their place. */
    if (ecc_fe_is_zero(field, ladder->base.x)) {
        ecc_point_add(curve, &ladder->base, &ladder->base);
        ecc_point_normalise(curve, &ladder->base);
        ecc_mod_half(k, k, n, ECC_SCALAR_WORDS);
    }
    (void)ecc_words_sub(other, n, k, ECC_SCALAR_WORDS);
    ladder->negate = ecc_words_less(other, k, ECC_SCALAR_WORDS);
    ecc_words_copy_if(k, other, ladder->negate, ECC_SCALAR_WORDS);
    ecc_words_set(other, 1, ECC_SCALAR_WORDS);
    ladder->is_one = 1 - ecc_words_less(other, k, ECC_SCALAR_WORDS);
    ecc_scalar_pad(curve, k);
    ladder->last_bit = ecc_ladder_digits(ladder->digits, k, curve->order_bits, 1);

    /* The leading one: point 1 = p and point 2 = 2p, with one Z. */
    ecc_point_store(curve, ECC_REG(X1), &ladder->base);
    ecc_run_once(field, ecc_program_double(curve), registers);
    ecc_point twice;
    ecc_point_load(curve, &twice, ECC_REG(X1));
    ecc_point_store(curve, ECC_REG(X2), &twice);
    ecc_point_store(curve, ECC_REG(X1), &ladder->base);
    ecc_point_rescale(curve, ECC_REG(X1), ECC_REG(Y1), twice.z);
}

/* The steps keep no Z, but the last one left the points' difference, +-p, in (X3, Y3). That is
 * (x Z'^2, +-y Z'^3), plus if the last bit is 1. So Z' = +-(Y3 x) / (X3 y), and the result's Z is
 * Z' Z1. Its X and Y are rescaled by that denominator, which saves an inversion. */
void ecc_coz_ladder_end(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                        ecc_word *registers) {
    const ecc_field *field = &curve->field;
    const ecc_point *p = &ladder->base;
    ecc_point next;
    ecc_ladder_results(curve, r, &next, ladder, registers);
    ecc_fe_mul(field, r->z, ECC_REG(Y3), p->x);
    ecc_fe_mul(field, r->z, r->z, ECC_REG(Z1));
    ecc_fe_negate_if_odd(field, r->z, (uint8_t)(ladder->last_bit ^ 1));
    ecc_fe_mul(field, next.z, ECC_REG(X3), p->y);
    ecc_point_rescale(curve, r->x, r->y, next.z);

    ecc_point_store(curve, ECC_REG(X1), r);
    ecc_point_homogenise(curve, registers);
    ecc_point_load(curve, r, ECC_REG(X1));
    ecc_point_copy_if(curve, r, p, ladder->is_one);
    ecc_fe_negate_if_odd(field, r->y, (uint8_t)ladder->negate);
}

void ecc_mul_coz_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                        const ecc_point *p) {
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_ladder ladder;
    ecc_coz_ladder_begin(curve, &ladder, registers, k, p);
    ecc_run(&curve->field, ecc_program_ladder(curve), registers, ladder.digits, curve->order_bits);
    ecc_coz_ladder_end(curve, r, &ladder, registers);
}
