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
    ecc_fe zz;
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
    ecc_fe power;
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
    const ecc_field *field = &curve->field;
    ecc_fe_invert(field, p->z, p->z);
    ecc_fe_mul(field, p->x, p->x, p->z);
    ecc_fe_mul(field, p->y, p->y, p->z);
    ecc_fe_set_one(field, p->z);
}

/* Point 1 += p, where neither is infinity. */
static void add_binary_var(const ecc_curve *curve, ecc_word *registers, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_point affine = *p;
    ecc_point_normalise(curve, &affine);
    ecc_point_store(curve, ECC_REG(X2), &affine);
    ecc_fe_mul(field, ECC_REG(Y1), ECC_REG(Y1), ECC_REG(Z1)); /* to Lopez-Dahab */
    ecc_run_once(field, ecc_program_add_affine(curve), registers);
    if (ecc_fe_is_zero(field, ECC_REG(Z1)) && ecc_fe_is_zero(field, ECC_REG(X1))) {
        ecc_point_store(curve, ECC_REG(X1), &affine); /* the points were equal */
        ecc_run_once(field, ecc_program_double(curve), registers);
    }
    ecc_point_homogenise(curve, registers);
}

void ecc_point_add_var(const ecc_curve *curve, ecc_point *r, const ecc_point *p) {
    ecc_word registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_point_prepare_registers(curve, registers);
    ecc_point_store(curve, ECC_REG(X1), r);
    if (!ecc_curve_is_binary(curve)) {
        ecc_point_store(curve, ECC_REG(X2), p);
        ecc_run_once(&curve->field, ecc_program_add_complete(curve), registers);
    } else if (ecc_fe_is_zero(&curve->field, r->z)) {
        ecc_point_store(curve, ECC_REG(X1), p);
    } else if (!ecc_fe_is_zero(&curve->field, p->z)) {
        add_binary_var(curve, registers, p);
    }
    ecc_point_load(curve, r, ECC_REG(X1));
}
