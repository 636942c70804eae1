/* Runs programs: lists of field operations on a file of registers, each of which is an element.
 *
 * Every run of a program has a digit, the only secret that is not in a register. Bit 0 of it
 * selects or negates, and bits 1 to 3 index a table. In a study build, bits 1 and 2 select too. */
#ifndef ECC_RUN_H
#define ECC_RUN_H

#include "ecc_field.h"

/* Register r = op(register a, register b). A program ends with ECC_OP_END. */
typedef struct {
    uint8_t op, r, a, b;
} __attribute__((aligned(4))) ecc_step;

static inline ecc_word *ecc_register(const ecc_field *field, ecc_word *registers, unsigned index) {
    return registers + (size_t)index * ecc_field_words(field);
}

/* Runs a program in ROM once for each of `runs` >= 1 digits. */
void ecc_run(const ecc_field *field, const ecc_step *program, ecc_word *registers,
             const uint8_t *digits, unsigned runs);

/* One run of a program that has no use for a digit. */
void ecc_run_once(const ecc_field *field, const ecc_step *program, ecc_word *registers);

/* One step, in C. */
void ecc_portable_step(const ecc_field *field, const ecc_step *step, ecc_word *registers,
                       uint8_t digit);

#endif
