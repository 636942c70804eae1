/* The x-only Montgomery ladders of ecc_study.h. ecc_ladder.c explains their digits. */
#include "ecc_call.h"
#include "ecc_ladder.h"
#include "ecc_x_field.h"

#if ECC_CONF_STUDY
#include "ecc_study.h"

typedef struct {
    ecc_x_curve curve;
    ecc_word ECC_ALIGNED registers[ECC_X_REGISTERS * ECC_X_WORDS];
    uint8_t digits[8 * sizeof(ecc_x_number)], last_bit;
} ladder;

/* Returns the ladder's register with that index. */
static ecc_word *element(ladder *state, unsigned index) {
    return state->registers + (size_t)index * ecc_x_words(&state->curve);
}

/* `xecc audit` knows this function by name. */
static ecc_status ecc_x_read_scalar(ladder *state, const uint8_t *bytes, size_t size) {
    const ecc_x_curve *curve = &state->curve;
    ecc_x_number k, difference;
    ECC_TRY(ecc_check_buffer(bytes, size));
    if (size != curve->order_size) {
        return ECC_ERROR_KEY_SIZE;
    }
    ecc_words_from_bytes(k, ECC_X_WORDS, bytes, size);
    state->last_bit = (uint8_t)ecc_ladder_digits(state->digits, k, curve->order_bits, 0);
    const ecc_word is_below_n = ecc_words_sub(difference, k, curve->order, ECC_X_WORDS);
    const ecc_word is_valid = is_below_n & ~ecc_words_is_zero(k, ECC_X_WORDS);
    return ecc_declassify(is_valid) ? ECC_OK : ECC_ERROR_KEY_RANGE;
}

/* Point 1 is the given one, and point 2 is infinity. */
static ecc_status begin(ladder *state, const ecc_x_curve *rom, const uint8_t *result,
                        size_t result_size, const uint8_t *x, size_t x_size) {
    const ecc_x_curve *curve = &state->curve;
    ecc_rom_copy(&state->curve, rom, sizeof *rom);
    const unsigned n = ecc_x_words(curve);
    ECC_TRY(ecc_check_buffer(result, result_size));
    ECC_TRY(ecc_check_buffer(x, x_size));
    if (result_size != curve->size) {
        return ECC_ERROR_OUTPUT_SIZE;
    }
    if (x_size != curve->size || !ecc_x_from_bytes_var(curve, element(state, ECC_X3), x)) {
        return ECC_ERROR_POINT_ENCODING;
    }
    ecc_words_copy(element(state, ECC_X1), element(state, ECC_X3), n);
    ecc_words_set(element(state, ECC_Z1), 1, n);
    ecc_words_set(element(state, ECC_X2), 1, n);
    ecc_words_set(element(state, ECC_Z2), 0, n);
    ecc_words_copy(element(state, ECC_C1), curve->c1, n);
    return ECC_OK;
}

#define PARAMETERS                                                                                 \
    (uint8_t *result, size_t result_size, const uint8_t *scalar, size_t scalar_size,               \
     const uint8_t *x, size_t x_size)

#define DEFINE_LADDER(name)                                                                        \
    ECC_WIPED(ecc_do_x_ladder_##name)                                                              \
    ecc_status ecc_do_x_ladder_##name PARAMETERS {                                                 \
        ladder state;                                                                              \
        const ecc_x_curve *curve = &state.curve;                                                   \
        ECC_TRY(begin(&state, &ecc_x_##name, result, result_size, x, x_size));                     \
        ECC_TRY(ecc_x_read_scalar(&state, scalar, scalar_size));                                   \
        ECC_X_CALL(name, run, curve, curve->step, state.registers, state.digits,                   \
                   curve->order_bits);                                                             \
        ECC_X_CALL(name, run, curve, curve->finish, state.registers, &state.last_bit, 1);          \
        ecc_words_to_bytes(result, result_size, element(&state, ECC_Y1));                          \
        return ECC_OK;                                                                             \
    }                                                                                              \
                                                                                                   \
    ecc_status ecc_study_x_ladder_##name PARAMETERS {                                              \
        ECC_RETURN_WIPED(ecc_do_x_ladder_##name, ECC_STACK_TO_MULTIPLY_X(ECC_X_IS_BINARY_##name),  \
                         (result, result_size, scalar, scalar_size, x, x_size), result,            \
                         result_size);                                                             \
    }

ECC_FOR_EACH_X_CURVE(DEFINE_LADDER)

#endif
