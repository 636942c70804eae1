#include "ecc_window.h"

/* Returns the register of entry `index` in the table that starts at register `table`. */
static ecc_word *entry(const ecc_curve *curve, ecc_word *registers, unsigned table,
                       unsigned index) {
    return ecc_register(&curve->field, registers, table + index);
}

/* Each entry is the one before plus 2p, in a co-Z addition, which leaves Z's new factor in Z1. */
void ecc_window_fill_tables(const ecc_curve *curve, ecc_word *registers, ecc_fe z,
                            const ecc_point *p, int keeps_ratios) {
    const ecc_field *field = &curve->field;
    ecc_point_store(curve, ECC_REG(X1), p);
    ecc_point_store(curve, ECC_REG(X2), p);
    ecc_run_once(field, ecc_program_double(curve), registers);
    ecc_point_rescale(curve, ECC_REG(X2), ECC_REG(Y2), ECC_REG(Z1));
    ecc_fe_set_one(field, z);
    for (unsigned i = 0; i < ECC_TABLE_ENTRIES; i++) {
        if (i > 0) {
            ecc_run_once(field, ecc_program_coz_add(curve), registers);
        }
        ecc_fe_mul(field, z, z, ECC_REG(Z1));
        ecc_fe_copy(field, entry(curve, registers, ECC_TABLE_X, i), ECC_REG(X2));
        ecc_fe_copy(field, entry(curve, registers, ECC_TABLE_Y, i), ECC_REG(Y2));
        ecc_fe_copy(field, entry(curve, registers, ECC_TABLE_Z, i), keeps_ratios ? ECC_REG(Z1) : z);
    }
}

/* The loop runs down the tables. As it reaches entry i, z is the inverse of that entry's Z. The
 * entry's ratio then turns z into the inverse of the Z before. */
void ecc_window_make_affine(const ecc_curve *curve, ecc_word *registers, ecc_fe z) {
    for (unsigned i = ECC_TABLE_ENTRIES; i-- > 0;) {
        ecc_word *ratio = entry(curve, registers, ECC_TABLE_Z, i);
        ecc_point_rescale(curve, entry(curve, registers, ECC_TABLE_X, i),
                          entry(curve, registers, ECC_TABLE_Y, i), z);
        ecc_fe_mul(&curve->field, z, z, ratio);
        ecc_fe_set_one(&curve->field, ratio);
    }
}

/* Sets the three registers from `to` to the digit's multiple of p, with its sign. The digit may be
 * secret. In: the tables are ready. */
static void look_up(const ecc_curve *curve, ecc_word *to, ecc_word *registers, uint8_t digit) {
    ecc_point_gather(curve, to, registers, digit);
    ecc_fe_negate_if_odd(&curve->field, ecc_register(&curve->field, to, 1), digit);
}

void ecc_window_begin(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                      const ecc_scalar k) {
    ecc_recode_windows(curve, digits, k);
    for (uint8_t *low = digits, *high = digits + ecc_window_count(curve) - 1; low < high;) {
        const uint8_t digit = *low;
        *low++ = *high;
        *high-- = digit;
    }
    look_up(curve, ECC_REG(X1), registers, digits[0]);
}

void ecc_window_begin_affine(const ecc_curve *curve, ecc_window_digits digits, ecc_word *registers,
                             const ecc_scalar k, const ecc_point *p) {
    ecc_fe ECC_ALIGNED z;
    ecc_window_fill_tables(curve, registers, z, p, 1);
    /* The tables come from p alone, which is public. */
    if (ECC_IS_SMALL) {
        ecc_fe_invert(&curve->field, z, z); /* which every build links anyway */
    } else {
        ecc_fe_invert_var(&curve->field, z, z);
    }
    ecc_window_make_affine(curve, registers, z);
    ecc_window_begin(curve, digits, registers, k);
}

void ecc_window_end(const ecc_curve *curve, ecc_point *r, const ecc_window_digits digits,
                    ecc_word *registers) {
    look_up(curve, ECC_REG(X2), registers, digits[ecc_window_count(curve) - 1]);
    ecc_point_correct_sum(curve, registers, ecc_program_double(curve), ECC_REG(X2), 3, 0);
    ecc_point_homogenise(curve, registers);
    ecc_point_load(curve, r, ECC_REG(X1));
}

void ecc_mul_window(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p) {
    const ecc_field *field = &curve->field;
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS_WITH_TABLES * ECC_FE_WORDS];
    ecc_window_digits digits;
    ecc_window_begin_affine(curve, digits, registers, k, p);
    if (ECC_IS_SMALL) { /* the same steps, with one copy of the doubling, which ignores digits */
        for (unsigned i = 1; i < ecc_window_count(curve); i++) {
            ecc_run(field, ecc_program_double(curve), registers, digits, ECC_WINDOW_BITS);
            ecc_run(field, ecc_program_add_entry(curve), registers, digits + i, 1);
        }
    } else {
        ecc_run(field, ecc_program_window(curve), registers, digits + 1,
                ecc_window_count(curve) - 1);
    }
    ecc_window_end(curve, r, digits, registers);
}
