/* Montgomery ladders. After the leading bits j of the scalar, the two points are jp and (j + 1)p.
 *
 * Point 2 is always the one that was doubled last, so nothing is ever swapped: a digit says whether
 * its bit is the same as the one before, and so whether point 2 is doubled again. */
#include "ecc_mul.h"

ecc_word ecc_ladder_digits(uint8_t *digits, const ecc_word *k, unsigned bits, ecc_word previous) {
    while (bits-- > 0) {
        const ecc_word bit = ecc_words_bit(k, bits);
        *digits++ = (uint8_t)(bit ^ previous ^ 1);
        previous = bit;
    }
    return previous;
}

/* r = kp and next = (k + 1)p, in whatever coordinates the ladder uses. */
static void load_results(const ecc_curve *curve, ecc_point *r, ecc_point *next,
                         const ecc_ladder *ladder, ecc_word *registers) {
    ecc_point_load(curve, r, ECC_REG(X2));
    ecc_point_load(curve, next, ECC_REG(X1));
    const ecc_point doubled = *r;
    ecc_point_copy_if(curve, r, next, ladder->last_bit);
    ecc_point_copy_if(curve, next, &doubled, ladder->last_bit);
}

/* Lopez and Dahab's x-only formulas are right for infinity, so the ladder starts there. */
static void begin_binary(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                         const ecc_scalar k) {
    const ecc_field *field = &curve->field;
    ladder->last_bit = ecc_ladder_digits(ladder->digits, k, curve->order_bits, 0);
    ecc_point_store(curve, ECC_REG(X1), &ladder->base);
    ecc_point_store(curve, ECC_REG(X2), &ladder->base);
    ecc_fe_set_zero(field, ECC_REG(Z2));
    ecc_fe_copy(field, ECC_REG(X3), ladder->base.x);
}

/* With p = (x, y), kp = (X/Z, ?) and (k + 1)p = (X'/Z', ?), the y of kp is
 * y + (X + xZ) ((X + xZ)(X' + xZ') + (x^2 + y) ZZ') / (x Z^2 Z'). */
static void end_binary(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                       ecc_word *registers) {
    const ecc_field *field = &curve->field;
    const ecc_point *p = &ladder->base;
    ecc_point next;
    ecc_fe zz, gap, t;
    load_results(curve, r, &next, ladder, registers);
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

/* The co-Z formulas fail if j, j + 1 or 2j + 1 is 0 mod n. With k + n or k + 2n as the scalar,
 * whichever has its leading one at bit order_bits, that happens for k = 1, n - 2 and n - 1 alone.
 * Taking the smaller of k and n - k removes two of them, and the answer for 1 is p itself. */
static void begin_prime(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                        const ecc_scalar given) {
    enum { N = ECC_SCALAR_WORDS };
    const ecc_field *field = &curve->field;
    ecc_scalar n, k, other;
    ecc_scalar_order(curve, n);
    ecc_words_set(k, 0, N);
    ecc_words_copy(k, given, curve->order_words);

    /* Z is recovered by a division by the x of p. If that is 0, 2p and k/2 take their place. */
    if (ecc_fe_is_zero(field, ladder->base.x)) {
        ecc_point_add_var(curve, &ladder->base, &ladder->base);
        ecc_point_normalise(curve, &ladder->base);
        ecc_mod_half(k, k, n, N);
    }
    (void)ecc_words_sub(other, n, k, N);
    ladder->negate = ecc_words_less(other, k, N);
    ecc_words_copy_if(k, other, ladder->negate, N);
    ecc_words_set(other, 1, N);
    ladder->is_one = 1 - ecc_words_less(other, k, N);
    ecc_scalar_pad(curve, k);
    ladder->last_bit = ecc_ladder_digits(ladder->digits, k, curve->order_bits, 1);

    ecc_point_store(curve, ECC_REG(X1), &ladder->base);
    ecc_run_once(field, ecc_program_double(curve), registers);
    ecc_point twice;
    ecc_point_load(curve, &twice, ECC_REG(X1));
    ecc_point_store(curve, ECC_REG(X2), &twice);
    ecc_point_store(curve, ECC_REG(X1), &ladder->base);
    ecc_point_rescale(curve, ECC_REG(X1), ECC_REG(Y1), twice.z);
}

/* (X3, Y3) is (x Z'^2, +-y Z'^3), plus if the last bit is 1. So Z' = +-(Y3 x) / (X3 y). */
static void end_prime(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                      ecc_word *registers) {
    const ecc_field *field = &curve->field;
    const ecc_point *p = &ladder->base;
    ecc_point next;
    load_results(curve, r, &next, ladder, registers);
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

/* The ladder is the default method on the B- curves. On prime curves it is only for study. */
static int is_coz(const ecc_curve *curve) {
    xassert(ECC_CONF_STUDY || ecc_curve_is_binary(curve));
    return ECC_CONF_STUDY && !ecc_curve_is_binary(curve);
}

void ecc_ladder_begin(const ecc_curve *curve, ecc_ladder *ladder, ecc_word *registers,
                      const ecc_scalar k, const ecc_point *p) {
    ladder->base = *p;
    ecc_point_prepare_registers(curve, registers);
    if (is_coz(curve)) {
        begin_prime(curve, ladder, registers, k);
    } else {
        begin_binary(curve, ladder, registers, k);
    }
}

void ecc_ladder_end(const ecc_curve *curve, ecc_point *r, const ecc_ladder *ladder,
                    ecc_word *registers) {
    if (is_coz(curve)) {
        end_prime(curve, r, ladder, registers);
    } else {
        end_binary(curve, r, ladder, registers);
    }
}

void ecc_mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p) {
    ecc_word registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_ladder ladder;
    ecc_ladder_begin(curve, &ladder, registers, k, p);
    ecc_run(&curve->field, ecc_program_ladder(curve), registers, ladder.digits, curve->order_bits);
    ecc_ladder_end(curve, r, &ladder, registers);
}
