/* The list interpreter, and the choice between it and a port's own. */
#include "ecc_run.h"
#include "ecc_fe25519.h"

int ecc_take_move(unsigned words, const ecc_step *step, ecc_word *registers, uint8_t digit) {
    ecc_word *r = registers + (size_t)step->r * words;
    const ecc_word *a = registers + (size_t)step->a * words;
    const ecc_word *b = registers + (size_t)step->b * words;
    unsigned place = 0; /* of the digit's bit that selects */
    switch (step->op) {
    case ECC_OP_COPY: ecc_words_copy(r, a, words); return 1;
    case ECC_OP_SCATTER:
        for (unsigned entry = 0; entry < ECC_TABLE_ENTRIES; entry++, r += words) {
            ecc_words_copy_if(r, a, ecc_word_equal(digit >> 1, entry), words);
        }
        return 1;
    case ECC_OP_SELECT: break;
    case ECC_OP_SELECT_BY_BIT_1: place = 1; break;
    case ECC_OP_SELECT_BY_BIT_2: place = 2; break;
    default: return 0;
    }
    /* r may be a or b, and either way only the other one is copied over it. */
    const ecc_word takes_b = (ecc_word)digit >> place & 1U;
    if (r == b) {
        ecc_words_copy_if(r, a, 1 - takes_b, words);
    } else {
        ecc_words_copy(r, a, words);
        ecc_words_copy_if(r, b, takes_b, words);
    }
    return 1;
}

void ecc_take_step(const ecc_field *field, const ecc_step *step, ecc_word *registers,
                   uint8_t digit) {
    const unsigned words = field->words;
    if (ecc_take_move(words, step, registers, digit)) {
        return;
    }
    ecc_word *r = registers + (size_t)step->r * words;
    const ecc_word *a = registers + (size_t)step->a * words;
    const void *b = registers + (size_t)step->b * words;
    if (ecc_op_takes_digit(step->op)) {
        b = &digit;
    }
    /* Without the macro, an unoptimised build would link the call. */
    if (ECC_USES_CURVE25519 && ecc_field_is_25519(field)) {
        ecc_f25519_apply(r, a, b, step->op);
    } else {
        ecc_fe_apply(field, r, a, b, step->op);
    }
}

#if !ECC_HAS_SCRIPTS

#if ECC_HAS_KERNELS

#define DECLARE(name, number)                                                                      \
    void ecc_##name##_run(const ecc_step *, ecc_word *, const uint8_t *, unsigned);
ECC_FOR_EACH_FIELD(DECLARE)

/* Runs the list with the port's own interpreter for that field, which saves the caller's registers
 * once for all the steps. Returns 0, and does nothing, if the port has none for the field. */
static int run_by_port(const ecc_field *field, const ecc_step *list, ecc_word *registers,
                       const uint8_t *digits, unsigned runs) {
#define CALL(name, number)                                                                         \
    case number:                                                                                   \
        if (ECC_FIELD_IS_IN_C(number)) {                                                           \
            return 0;                                                                              \
        }                                                                                          \
        ecc_##name##_run(list, registers, digits, runs);                                           \
        break;
    if (ecc_field_is_25519(field)) {
        return 0;
    }
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(CALL) }
    return 1;
}

#else
#define run_by_port(field, list, registers, digits, runs) 0
#endif

void ecc_run_list(const ecc_field *field, const ecc_step *list, ecc_word *registers,
                  const uint8_t *digits, unsigned runs) {
    xassert(runs > 0);
    if (run_by_port(field, list, registers, digits, runs)) {
        return;
    }
    for (unsigned run = 0; run < runs; run++) {
        for (const ecc_step *next = list;; next++) {
            ecc_step step;
            ecc_rom_copy(&step, next, sizeof step);
            if (step.op == ECC_OP_END) {
                break;
            }
            ecc_take_step(field, &step, registers, digits[run]);
        }
    }
}

#endif
