/* Conversions, comparison and inversion of field elements. */
#include "ecc_division.h"

#if ECC_INVERTS_BY_POWER
#include "ecc_inversions.h"
#endif

void ecc_fe_from_rom(const ecc_field *field, ecc_fe r, const ecc_word *table, unsigned index) {
    const unsigned n = ecc_field_words(field);
    ecc_words_from_rom(r, table + (size_t)index * n, n);
}

#if ECC_ALIGNS_ELEMENTS

/* Returns the address of an 8-byte aligned element that equals a. That is a itself, or else a copy
 * in `room`, which must be aligned. */
static const ecc_word *aligned(const ecc_field *field, ecc_fe room, const ecc_word *a) {
    if ((uintptr_t)a % 8 == 0) {
        return a;
    }
    ecc_fe_copy(field, room, a);
    return room;
}

void ecc_fe_apply_to_copies(const ecc_field *field, ecc_word *r, const ecc_word *a, const void *b,
                            unsigned op) {
    ecc_fe ECC_ALIGNED first;
    ecc_fe ECC_ALIGNED second;
    const ecc_word *x = op == ECC_OP_GATHER ? a : aligned(field, first, a);
    const void *y = ecc_op_takes_digit(op) ? b : b == a ? x : aligned(field, second, b);
    ecc_word *result = (uintptr_t)r % 8 == 0 ? r : first;
    ecc_fe_apply_aligned(field, result, x, y, op);
    if (result != r) {
        ecc_fe_copy(field, r, result);
    }
}

#endif

void ecc_fe_set_one(const ecc_field *field, ecc_fe r) {
    ecc_fe_from_rom(field, r, field->constants, ECC_FIELD_ONE);
}

ecc_word ecc_fe_equal(const ecc_field *field, const ecc_fe a, const ecc_fe b) {
    ecc_fe ECC_ALIGNED difference;
    ecc_fe_sub(field, difference, a, b);
    return ecc_fe_is_zero(field, difference);
}

int ecc_fe_from_bytes_var(const ecc_field *field, ecc_fe r, const uint8_t *bytes) {
    const unsigned n = ecc_field_words(field);
    ecc_words_from_bytes(r, n, bytes, field->size);
    if (ecc_field_is_binary(field)) {
        return ecc_words_at(r, n, field->bits) == 0;
    }
    ecc_fe ECC_ALIGNED constant;
    ecc_fe_from_rom(field, constant, field->constants, ECC_FIELD_MODULUS);
    if (!ecc_words_less(r, constant, n)) {
        return 0;
    }
    ecc_fe_from_rom(field, constant, field->constants, ECC_PRIME_R_SQUARED);
    ecc_fe_mul(field, r, r, constant);
    return 1;
}

/* r = the number or polynomial that a stands for. In: r is not a. Multiplying by a plain 1 leaves
 * Montgomery form, and changes nothing in a binary field. */
static void to_plain(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    ecc_words_set(r, 1, ecc_field_words(field));
    ecc_fe_mul(field, r, r, a);
}

void ecc_fe_to_bytes(const ecc_field *field, uint8_t *bytes, const ecc_fe a) {
    ecc_fe ECC_ALIGNED plain;
    to_plain(field, plain, a);
    ecc_words_to_bytes(bytes, field->size, plain);
}

ecc_word ecc_fe_low_bit(const ecc_field *field, const ecc_fe a) {
    ecc_fe ECC_ALIGNED plain;
    to_plain(field, plain, a);
    return plain[0] & 1;
}

#if ECC_INVERTS_BY_POWER

void ecc_fe_invert(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    if (ecc_field_is_binary(field)) {
        /* Itoh and Tsujii: a^(2^m - 2) is the product of a^2, a^4, ..., a^(2^(m-1)). */
        ecc_fe_sqr(field, r, a);
        ecc_fe_fold_conjugates(field, r, r, field->bits - 1U, 1, ECC_OP_MUL);
    } else {
        ecc_word ECC_ALIGNED registers[ECC_INVERSION_REGISTERS * ECC_FE_WORDS];
        ecc_fe_copy(field, registers, a);
        ecc_run_once(field, ecc_inversion_program(field), registers);
        ecc_fe_copy(field, r, ecc_register(field, registers, 1));
    }
}

void ecc_fe_invert_var(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    ecc_fe_invert(field, r, a);
}

#else

/* In GF(p), a stands for a / R, so its inverse is held as R^2 / a. */

void ecc_fe_invert(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    if (ecc_field_is_binary(field)) {
        ecc_poly_invert(field, r, a);
    } else {
        ecc_fe p, r_squared;
        ecc_fe_from_rom(field, p, field->constants, ECC_FIELD_MODULUS);
        ecc_fe_from_rom(field, r_squared, field->constants, ECC_PRIME_R_SQUARED);
        ecc_mod_divide(r, r_squared, a, p, field->inverse, field->bits);
    }
}

void ecc_fe_invert_var(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    ecc_fe p, r_squared;
    ecc_fe_from_rom(field, p, field->constants, ECC_FIELD_MODULUS);
    ecc_fe_from_rom(field, r_squared, field->constants, ECC_PRIME_R_SQUARED);
    ecc_mod_divide_var(r, r_squared, a, p, field->inverse, field->bits);
}

#endif
