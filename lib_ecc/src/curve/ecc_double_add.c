/* Left-to-right double-and-add, kept for study. It branches on every bit of the scalar.
 *
 * It adds p to 2jp only where 2j + 1 <= k < n, so no addition meets equal or opposite points. */
#include "ecc_mul.h"

unsigned ecc_double_add_begin_var(const ecc_curve *curve, ecc_word *registers, const ecc_scalar k,
                                  const ecc_point *p) {
    xassert(!ecc_words_is_zero(k, curve->order_words));
    ecc_point_prepare_registers(curve, registers);
    ecc_point_store(curve, ECC_REG(X1), p);
    ecc_point_store(curve, ECC_REG(X2), p);
    unsigned leading = curve->order_bits - 1U;
    while (!ecc_words_bit(k, leading)) {
        leading--;
    }
    return leading;
}

void ecc_double_add_end(const ecc_curve *curve, ecc_point *r, ecc_word *registers) {
    ecc_point_homogenise(curve, registers);
    ecc_point_load(curve, r, ECC_REG(X1));
}

void ecc_mul_double_add_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                            const ecc_point *p) {
    ecc_word registers[ECC_REGISTERS * ECC_FE_WORDS];
    for (unsigned bit = ecc_double_add_begin_var(curve, registers, k, p); bit-- > 0;) {
        ecc_run_once(&curve->field, ecc_program_double(curve), registers);
        if (ecc_words_bit(k, bit)) {
            ecc_run_once(&curve->field, ecc_program_add_affine(curve), registers);
        }
    }
    ecc_double_add_end(curve, r, registers);
}
