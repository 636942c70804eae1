/* The method passes through each leading part j of k. It fails only if some j is 0 mod n, or is odd
 * and 2 mod n, which makes an addition of equal points. Neither can happen below n. */
#include "ecc_double_add.h"

#if ECC_CONF_STUDY

/* k has at most 9 bits more than n. One that would fail is reduced, and any other is kept. */
static void avoid_failure_var(const ecc_curve *curve, ecc_scalar k) {
    ecc_scalar n, part, residue, reduced;
    ecc_scalar_order(curve, n);
    ecc_words_copy(part, k, ECC_SCALAR_WORDS);
    for (unsigned shift = 0; !ecc_words_less(part, n, ECC_SCALAR_WORDS); shift++) {
        ecc_words_copy(residue, part, ECC_SCALAR_WORDS);
        while (!ecc_words_less(residue, n, ECC_SCALAR_WORDS)) {
            (void)ecc_words_sub(residue, residue, n, ECC_SCALAR_WORDS);
        }
        if (shift == 0) {
            ecc_words_copy(reduced, residue, ECC_SCALAR_WORDS);
        }
        if (ecc_words_length_var(residue, ECC_SCALAR_WORDS) <= 2 && residue[0] % 2 == 0) {
            ecc_words_copy(k, reduced, ECC_SCALAR_WORDS);
            return;
        }
        ecc_words_shift_right(part, 1, ECC_SCALAR_WORDS);
    }
}

ecc_status ecc_double_add_prepare_var(ecc_job *job, ecc_curve_id curve, const uint8_t *result,
                                      size_t result_size, const uint8_t *scalar, size_t scalar_size,
                                      const uint8_t *point, size_t point_size) {
    ECC_TRY(ecc_open_curve(&job->curve, curve));
    ECC_TRY(ecc_check_output(&job->curve, result, result_size, ECC_SIZE_PUBLIC_KEY));
    ECC_TRY(ecc_check_buffer(scalar, scalar_size));
    if (scalar_size > job->curve.order_size && scalar_size > job->curve.field.size) {
        return ECC_ERROR_KEY_SIZE;
    }
    ecc_words_from_bytes(job->k, ECC_SCALAR_WORDS, scalar, scalar_size);
    avoid_failure_var(&job->curve, job->k);
    return ecc_read_point_var(&job->curve, &job->point, point, point_size);
}

unsigned ecc_double_add_steps_var(uint8_t *steps, const ecc_scalar k) {
    unsigned count = 0;
    for (unsigned bit = ecc_words_length_var(k, ECC_SCALAR_WORDS); bit-- > 1;) {
        steps[count++] = 0;
        if (ecc_words_bit(k, bit - 1)) {
            steps[count++] = 1;
        }
    }
    return count;
}

void ecc_double_add_begin(const ecc_curve *curve, ecc_word *registers, const ecc_point *p) {
    ecc_point_prepare_registers(curve, registers);
    ecc_point_store(curve, ECC_REG(X1), p);
    ecc_point_store(curve, ECC_REG(X2), p);
}

void ecc_double_add_end(const ecc_curve *curve, ecc_point *r, ecc_word *registers) {
    ecc_point_homogenise(curve, registers);
    ecc_point_load(curve, r, ECC_REG(X1));
}

void ecc_mul_double_add_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                            const ecc_point *p) {
    const ecc_program *const programs[] = {ecc_program_double(curve),
                                           ecc_program_add_affine(curve)};
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS * ECC_FE_WORDS];
    uint8_t steps[ECC_DOUBLE_ADD_MAX_STEPS];
    const unsigned count = ecc_double_add_steps_var(steps, k);
    ecc_double_add_begin(curve, registers, p);
    for (unsigned i = 0; i < count; i++) {
        ecc_run_once(&curve->field, programs[steps[i]], registers);
    }
    ecc_double_add_end(curve, r, registers);
}

#endif
