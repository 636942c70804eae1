/* The curve's equation: validation and decompression of public points. */
#include "ecc_point.h"

/* r = the right side of the curve's equation: x^3 + ax + b, or x^3 + ax^2 + b on a binary curve.
 * In: r is not x. */
static void right_side(const ecc_curve *curve, ecc_fe r, const ecc_fe x) {
    const ecc_field *field = &curve->field;
    ecc_fe ECC_ALIGNED constant;
    ecc_curve_element(curve, constant, ECC_CURVE_A);
    if (ecc_curve_is_binary(curve)) {
        ecc_fe_mul(field, constant, constant, x);
    }
    ecc_fe_sqr(field, r, x);
    ecc_fe_add(field, r, r, constant);
    ecc_fe_mul(field, r, r, x);
    ecc_curve_element(curve, constant, ECC_CURVE_B);
    ecc_fe_add(field, r, r, constant);
}

int ecc_point_is_on_curve(const ecc_curve *curve, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_fe ECC_ALIGNED left;
    ecc_fe ECC_ALIGNED right;
    ecc_fe_copy(field, left, p->y);
    if (ecc_curve_is_binary(curve)) {
        ecc_fe_add(field, left, left, p->x);
    }
    ecc_fe_mul(field, left, left, p->y);
    right_side(curve, right, p->x);
    return (int)ecc_fe_equal(field, left, right);
}

int ecc_point_has_order_n_var(const ecc_curve *curve, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    if (!ecc_curve_has_cofactor(curve)) {
        return 1;
    }
    if (!ecc_curve_is_binary(curve)) {
        return 0; /* there is no test for such a curve, and the generator takes none */
    }
    /* The subgroup is the points that can be halved once (cofactor 2, a = 1) or twice (cofactor 4,
     * a = 0). A point can be halved just if Tr(x) = Tr(a) (Knudsen, 1999), and Tr(1) = 1 as m is
     * odd. */
    if (ecc_fe_trace(field, p->x) != (curve->cofactor == 2)) {
        return 0;
    }
    if (curve->cofactor == 2) {
        return 1;
    }
    /* A half has x'^2 = y + (L + 1)x, where L is the half-trace of x, and needs Tr(x') = 0 too.
     * Tr(x * x^(2^i)) is the same for i and m - i, so under the trace L may be replaced by
     * x^2 + x^4 + ... + x^(2^((m-1)/2)), which takes half as many squarings. */
    ecc_fe t;
    ecc_fe_sqr(field, t, p->x);
    ecc_fe_fold_conjugates(field, t, t, field->bits / 2U, 1, ECC_OP_ADD);
    ecc_fe_mul(field, t, t, p->x);
    ecc_fe_add(field, t, t, p->y);
    return !ecc_fe_trace(field, t);
}

ecc_word ecc_point_y_bit(const ecc_curve *curve, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    if (!ecc_curve_is_binary(curve)) {
        return ecc_fe_low_bit(field, p->y);
    }
    ecc_fe slope;
    ecc_fe_invert(field, slope, p->x);
    ecc_fe_mul(field, slope, slope, p->y);
    return ecc_fe_low_bit(field, slope);
}

void ecc_point_solve_for_y_var(const ecc_curve *curve, ecc_point *p, ecc_word y_bit) {
    const ecc_field *field = &curve->field;
    ecc_fe right;
    right_side(curve, right, p->x);
    if (!ecc_curve_is_binary(curve)) {
        ecc_fe_sqrt_var(field, p->y, right);
        y_bit ^= ecc_fe_low_bit(field, p->y);
    } else if (ecc_fe_is_zero(field, p->x)) {
        ecc_curve_element(curve, p->y, ECC_CURVE_C1);
    } else {
        /* y = xz, where z^2 + z = right / x^2. The half-trace solves that if anything does. */
        ecc_fe_invert(field, p->y, p->x);
        ecc_fe_sqr(field, p->y, p->y);
        ecc_fe_mul(field, p->y, p->y, right);
        ecc_fe_fold_conjugates(field, p->y, p->y, field->bits / 2U + 1, 2, ECC_OP_ADD);
        y_bit ^= ecc_fe_low_bit(field, p->y);
        ecc_fe_mul(field, p->y, p->y, p->x);
    }
    if (y_bit) {
        ecc_point_negate(curve, p);
    }
}
