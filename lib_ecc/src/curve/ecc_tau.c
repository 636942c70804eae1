/* The windows of ecc_tau.h, in lambda coordinates.
 *
 * Every sum or difference met here is an odd element of Z[tau], so not 0; it can be a multiple of
 * delta only if its norm reaches n. Before the last window its size is at most
 * (2 sqrt(n) + 8) / 4 + 15, which is below sqrt(n). So only the last addition can meet equal or
 * opposite points. Opposite ones rightly give infinity, and equal ones are put right at the end. */
#include "ecc_tau.h"

/* Returns the register for one coordinate of a table entry. `part` is 0 for X, 1 for L and 2 for
 * Z. */
static ecc_word *entry(const ecc_curve *curve, ecc_word *registers, unsigned part, unsigned index) {
    return ecc_register(&curve->field, ECC_REG(TABLE_X), part * ECC_TABLE_ENTRIES + index);
}

/* Sets point 1 to tau^shift a, and point 2 to b, or to -b if `sign` is 0. All are in lambda
 * coordinates, where tau squares each coordinate. Negation adds 1 to lambda = L / Z, and so Z to
 * L. */
static void set_addends(const ecc_curve *curve, ecc_word *registers, const ecc_point *a,
                        unsigned shift, const ecc_point *b, unsigned sign) {
    const ecc_field *field = &curve->field;
    ecc_fe_sqr_times(field, ECC_REG(X1), a->x, shift);
    ecc_fe_sqr_times(field, ECC_REG(Y1), a->y, shift);
    ecc_fe_sqr_times(field, ECC_REG(Z1), a->z, shift);
    ecc_point_store(curve, ECC_REG(X2), b);
    if (!sign) {
        ecc_fe_add(field, ECC_REG(Y2), b->y, b->z);
    }
}

/* Sets the three registers from `to` to the digit's entry, with its sign. The digit may be
 * secret. */
static void look_up(const ecc_curve *curve, ecc_word *to, ecc_word *registers, uint8_t digit) {
    const ecc_field *field = &curve->field;
    ecc_word *lambda = ecc_register(field, to, 1);
    ecc_fe negated;
    ecc_point_gather(curve, to, registers, digit);
    ecc_fe_add(field, negated, lambda, ecc_register(field, to, 2));
    ecc_fe_copy_if(field, lambda, negated, digit & 1U);
}

/* lambda = x + y / x, so (X, L, Z) = (x^2, x^2 + y, x) needs no inversion. In: p is affine, and has
 * order n, so x is not 0. */
void ecc_tau_set_base(const ecc_curve *curve, ecc_tau *tau, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_fe_sqr(field, tau->base.x, p->x);
    ecc_fe_add(field, tau->base.y, tau->base.x, p->y);
    ecc_fe_copy(field, tau->base.z, p->x);
}

/* Entry i is (tau^3 + s2 tau^2 + s1 tau + s0) p, where st is +1 if bit t of i is set, and else -1.
 * That is the order in which a digit indexes the table (ecc_recode.h). It is one sum of two pairs:
 *
 *   tau^2 (tau + s2) p  +  s1 (tau + s1 s0) p.
 *
 * pairs[0] is (tau - 1) p and pairs[1] is (tau + 1) p. So the first pair is that of bit 2, and the
 * second is pairs[1] if bits 0 and 1 agree, with the sign of bit 1. */
void ecc_tau_set_addends(const ecc_curve *curve, const ecc_tau *tau, ecc_word *scratch,
                         unsigned addition) {
    const unsigned i = addition - ECC_TAU_PAIRS;
    if (addition < ECC_TAU_PAIRS) {
        set_addends(curve, scratch, &tau->base, 1, &tau->base, addition);
    } else {
        /* i / 4 is bit 2. Bit 0 of i ^ i / 2 is set where bits 0 and 1 differ. */
        set_addends(curve, scratch, tau->pairs + i / 4, 2, tau->pairs + (~(i ^ i / 2) & 1), i & 2);
    }
}

void ecc_tau_keep_sum(const ecc_curve *curve, ecc_tau *tau, ecc_word *registers, ecc_word *scratch,
                      unsigned addition) {
    if (addition < ECC_TAU_PAIRS) {
        ecc_point_load(curve, tau->pairs + addition, scratch);
        return;
    }
    for (unsigned part = 0; part < 3; part++) {
        ecc_fe_copy(&curve->field, entry(curve, registers, part, addition - ECC_TAU_PAIRS),
                    ecc_register(&curve->field, scratch, ECC_X1 + part));
    }
}

void ecc_tau_start(const ecc_curve *curve, const ecc_tau *tau, ecc_word *registers) {
    ecc_point_prepare_registers(curve, registers);
    look_up(curve, ECC_REG(X1), registers, tau->digits[0]);
}

void ecc_tau_begin(const ecc_curve *curve, ecc_tau *tau, ecc_word *registers, const ecc_scalar k,
                   const ecc_point *p) {
    ecc_tau_recode(curve, tau->digits, k);
    ecc_tau_set_base(curve, tau, p);
    for (unsigned addition = 0; addition < ECC_TAU_ADDITIONS; addition++) {
        ecc_tau_set_addends(curve, tau, registers, addition);
        ecc_run_once(&curve->field, ecc_program_lambda_add(curve), registers);
        ecc_tau_keep_sum(curve, tau, registers, registers, addition);
    }
    ecc_tau_start(curve, tau, registers);
}

/* Only the last addition can have met equal points, so its entry is looked up again for that case.
 */
void ecc_tau_end(const ecc_curve *curve, ecc_point *r, const ecc_tau *tau, ecc_word *registers) {
    look_up(curve, ECC_REG(X2), registers, tau->digits[ecc_tau_digit_count(curve) - 1]);
    ecc_point_correct_sum(curve, registers, ecc_program_comb_double(curve), ECC_REG(X2), 3, 0);
    ecc_point_load(curve, r, ECC_REG(X1));
    ecc_point_from_lambda(curve, r);
}

/* Scales each entry of the full tables to Z = 1. That takes one inversion, and saves three products
 * in every window. Several cores do better without it. */
static void make_tables_affine(const ecc_curve *curve, ecc_word *registers) {
    const ecc_field *field = &curve->field;
    ecc_fe product;
    /* Montgomery's trick. On the way up, entry i is scaled by Z0 ... Z(i-1). On the way down,
     * `product` is 1 / (Z0 ... Zi) as it reaches entry i, which leaves that scaled by 1 / Zi. No Z
     * is 0, as no entry is infinity. */
    ecc_fe_copy(field, product, ECC_REG(TABLE_Z));
    for (unsigned i = 1; i < ECC_TABLE_ENTRIES; i++) {
        ecc_fe_mul(field, entry(curve, registers, 0, i), entry(curve, registers, 0, i), product);
        ecc_fe_mul(field, entry(curve, registers, 1, i), entry(curve, registers, 1, i), product);
        ecc_fe_mul(field, product, product, entry(curve, registers, 2, i));
    }
    ecc_fe_invert(field, product, product);
    for (unsigned i = ECC_TABLE_ENTRIES; i-- > 0;) {
        ecc_fe_mul(field, entry(curve, registers, 0, i), entry(curve, registers, 0, i), product);
        ecc_fe_mul(field, entry(curve, registers, 1, i), entry(curve, registers, 1, i), product);
        ecc_fe_mul(field, product, product, entry(curve, registers, 2, i));
        ecc_fe_set_one(field, entry(curve, registers, 2, i));
    }
}

void ecc_mul_tau(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p) {
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS_WITH_TABLES * ECC_FE_WORDS];
    ecc_tau tau;
    ecc_tau_begin(curve, &tau, registers, k, p);
    make_tables_affine(curve, registers);
    ecc_run(&curve->field, ecc_program_tau_window_affine(curve), registers, tau.digits + 1,
            ecc_tau_digit_count(curve) - 1);
    ecc_tau_end(curve, r, &tau, registers);
}
