#include "ecc_point.h"

void ecc_point_prepare_registers(const ecc_curve *curve, ecc_word *registers) {
    ecc_curve_element(curve, ECC_REG(C1), ECC_CURVE_C1);
    ecc_curve_element(curve, ECC_REG(C2), ECC_CURVE_C2);
}

void ecc_point_store(const ecc_curve *curve, ecc_word *to, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_fe_copy(field, to, p->x);
    ecc_fe_copy(field, ecc_register(field, to, 1), p->y);
    ecc_fe_copy(field, ecc_register(field, to, 2), p->z);
}

void ecc_point_load(const ecc_curve *curve, ecc_point *r, ecc_word *from) {
    const ecc_field *field = &curve->field;
    ecc_fe_copy(field, r->x, from);
    ecc_fe_copy(field, r->y, ecc_register(field, from, 1));
    ecc_fe_copy(field, r->z, ecc_register(field, from, 2));
}

void ecc_point_homogenise(const ecc_curve *curve, ecc_word *registers) {
    const ecc_field *field = &curve->field;
    ecc_fe ECC_ALIGNED zz;
    ecc_fe_sqr(field, zz, ECC_REG(Z1));
    ecc_fe_mul(field, ECC_REG(X1), ECC_REG(X1), ECC_REG(Z1));
    if (ecc_curve_is_binary(curve)) {
        ecc_fe_copy(field, ECC_REG(Z1), zz);
    } else {
        ecc_fe_mul(field, ECC_REG(Z1), ECC_REG(Z1), zz);
    }
}

void ecc_point_rescale(const ecc_curve *curve, ecc_fe x, ecc_fe y, const ecc_fe factor) {
    const ecc_field *field = &curve->field;
    ecc_fe ECC_ALIGNED power;
    ecc_fe_sqr(field, power, factor);
    ecc_fe_mul(field, x, x, power);
    ecc_fe_mul(field, power, power, factor);
    ecc_fe_mul(field, y, y, power);
}

void ecc_point_generator(const ecc_curve *curve, ecc_point *r) {
    ecc_curve_element(curve, r->x, ECC_CURVE_GX);
    ecc_curve_element(curve, r->y, ECC_CURVE_GY);
    ecc_fe_set_one(&curve->field, r->z);
}

void ecc_point_set_infinity(const ecc_curve *curve, ecc_point *r) {
    ecc_fe_set_zero(&curve->field, r->x);
    ecc_fe_set_one(&curve->field, r->y);
    ecc_fe_set_zero(&curve->field, r->z);
}

void ecc_point_negate(const ecc_curve *curve, ecc_point *p) {
    if (ecc_curve_is_binary(curve)) {
        ecc_fe_add(&curve->field, p->y, p->y, p->x);
    } else {
        ecc_fe_negate_if_odd(&curve->field, p->y, 1);
    }
}

void ecc_point_copy_if(const ecc_curve *curve, ecc_point *r, const ecc_point *p, ecc_word bit) {
    ecc_fe_copy_if(&curve->field, r->x, p->x, bit);
    ecc_fe_copy_if(&curve->field, r->y, p->y, bit);
    ecc_fe_copy_if(&curve->field, r->z, p->z, bit);
}

void ecc_point_normalise(const ecc_curve *curve, ecc_point *p) {
    ecc_fe_invert(&curve->field, p->z, p->z);
    ecc_point_scale_to_affine(curve, p);
}

void ecc_point_scale_to_affine(const ecc_curve *curve, ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_fe_mul(field, p->x, p->x, p->z);
    ecc_fe_mul(field, p->y, p->y, p->z);
    ecc_fe_set_one(field, p->z);
}

void ecc_point_gather(const ecc_curve *curve, ecc_word *to, ecc_word *registers, uint8_t digit) {
    const ecc_field *field = &curve->field;
    for (unsigned part = 0; part < 3; part++) {
        const ecc_word *table = ecc_register(field, ECC_REG(TABLE_X), part * ECC_TABLE_ENTRIES);
        ecc_fe_gather(field, ecc_register(field, to, part), table, digit);
    }
}

/* x + y/x = (X^2 + YZ) / (XZ) */
void ecc_point_to_lambda(const ecc_curve *curve, ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_fe_mul(field, p->y, p->y, p->z);
    ecc_fe_mul(field, p->z, p->z, p->x);
    ecc_fe_sqr(field, p->x, p->x);
    ecc_fe_add(field, p->y, p->y, p->x);
}

/* y = x (lambda + x) = X (L + X) / Z^2 */
void ecc_point_from_lambda(const ecc_curve *curve, ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_fe_add(field, p->y, p->y, p->x);
    ecc_fe_mul(field, p->y, p->y, p->x);
    ecc_fe_mul(field, p->x, p->x, p->z);
    ecc_fe_sqr(field, p->z, p->z);
}

void ecc_point_finish_lambda_sum(const ecc_curve *curve, ecc_point *r, ecc_word *registers) {
    const ecc_field *field = &curve->field;
    const ecc_word adds_nothing = ecc_fe_is_zero(field, ECC_REG(Z2));
    ecc_point sum;
    ecc_point_correct_sum(curve, registers, ecc_program_comb_double(curve), ECC_REG(X2), 3,
                          ecc_fe_is_zero(field, r->z));
    ecc_point_load(curve, &sum, ECC_REG(X1));
    ecc_point_copy_if(curve, r, &sum, 1 - adds_nothing);
}

void ecc_point_add(const ecc_curve *curve, ecc_point *r, const ecc_point *p) {
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS * ECC_FE_WORDS];
    if (ecc_curve_is_binary(curve)) {
        ecc_point other = *p;
        ecc_point_to_lambda(curve, &other);
        ecc_point_to_lambda(curve, r);
        ecc_point_store(curve, ECC_REG(X1), r);
        ecc_point_store(curve, ECC_REG(X2), &other);
        ecc_run_once(&curve->field, ecc_program_lambda_add(curve), registers);
        ecc_point_finish_lambda_sum(curve, r, registers);
        ecc_point_from_lambda(curve, r);
    } else {
        ecc_point_prepare_registers(curve, registers);
        ecc_point_store(curve, ECC_REG(X1), r);
        ecc_point_store(curve, ECC_REG(X2), p);
        ecc_run_once(&curve->field, ecc_program_add_complete(curve), registers);
        ecc_point_load(curve, r, ECC_REG(X1));
    }
}
