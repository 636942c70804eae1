/* Scalar multiplication on a prime curve by windows of four bits, whose digits are all odd.
 *
 * Each addition but the last adds +-1, ..., +-15 times p to 16j times p, for an odd j with
 * 16j < n - 15, so it never meets equal or opposite points. The last one can, and is complete. */
#include "ecc_mul.h"

static ecc_word *entry(const ecc_curve *curve, ecc_word *registers, unsigned table,
                       unsigned index) {
    return ecc_register(&curve->field, registers, table + index);
}

/* The tables get p, 3p, ..., 15p, affine. Each is the one before plus 2p, in a co-Z addition. */
static void fill_tables(const ecc_curve *curve, ecc_word *registers, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_fe z;
    ecc_point_store(curve, ECC_REG(X1), p);
    ecc_point_store(curve, ECC_REG(X2), p);
    ecc_run_once(field, ecc_program_double(curve), registers);
    ecc_point_rescale(curve, ECC_REG(X2), ECC_REG(Y2), ECC_REG(Z1));
    ecc_fe_set_one(field, z);
    for (unsigned i = 0; i < ECC_TABLE_ENTRIES; i++) {
        if (i > 0) {
            ecc_run_once(field, ecc_program_coz_add(curve), registers);
        }
        ecc_fe_copy(field, entry(curve, registers, ECC_TABLE_X, i), ECC_REG(X2));
        ecc_fe_copy(field, entry(curve, registers, ECC_TABLE_Y, i), ECC_REG(Y2));
        ecc_fe_copy(field, entry(curve, registers, ECC_TABLE_Z, i), ECC_REG(Z1));
        ecc_fe_mul(field, z, z, ECC_REG(Z1));
    }
    /* TABLE_Z holds the ratio of each Z to the one before, so one inversion serves them all. */
    ecc_fe_invert(field, z, z);
    for (unsigned i = ECC_TABLE_ENTRIES; i-- > 0;) {
        ecc_point_rescale(curve, entry(curve, registers, ECC_TABLE_X, i),
                          entry(curve, registers, ECC_TABLE_Y, i), z);
        ecc_fe_mul(field, z, z, entry(curve, registers, ECC_TABLE_Z, i));
    }
}

/* The three registers from `point` get the digit's multiple of p. */
static void look_up(const ecc_curve *curve, ecc_word *registers, unsigned point, uint8_t digit) {
    const ecc_field *field = &curve->field;
    ecc_fe_gather(field, entry(curve, registers, point, 0), ECC_REG(TABLE_X), digit);
    ecc_fe_gather(field, entry(curve, registers, point, 1), ECC_REG(TABLE_Y), digit);
    ecc_fe_negate_if_odd(field, entry(curve, registers, point, 1), digit);
    ecc_fe_set_one(field, entry(curve, registers, point, 2));
}

void ecc_window_begin(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                      const ecc_scalar k, const ecc_point *p) {
    const unsigned count = ecc_window_count(curve);
    ecc_scalar_recode(curve, digits, k, count, ECC_WINDOW_BITS, 1);
    ecc_point_prepare_registers(curve, registers);
    fill_tables(curve, registers, p);
    look_up(curve, registers, ECC_X1, digits[count - 1]);
}

void ecc_window_end(const ecc_curve *curve, ecc_point *r, const ecc_window_digits digits,
                    ecc_word *registers) {
    ecc_run_times(&curve->field, ecc_program_double(curve), registers, ECC_WINDOW_BITS);
    ecc_point_homogenise(curve, registers);
    look_up(curve, registers, ECC_X2, digits[0]);
    ecc_run_once(&curve->field, ecc_program_add_complete(curve), registers);
    ecc_point_load(curve, r, ECC_REG(X1));
}

void ecc_mul_window(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p) {
    ecc_word registers[ECC_REGISTERS_WITH_TABLES * ECC_FE_WORDS];
    ecc_window_digits digits;
    ecc_window_begin(curve, digits, registers, k, p);
    for (unsigned i = ecc_window_count(curve) - 2; i > 0; i--) {
        ecc_run(&curve->field, ecc_program_window(curve), registers, digits + i, 1);
    }
    ecc_window_end(curve, r, digits, registers);
}
