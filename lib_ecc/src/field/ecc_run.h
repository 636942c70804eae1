/* Runs programs: lists of field operations on a file of registers, each of which is an element.
 *
 * Every run of a program has a digit, the only secret that is not in a register. Bit 0 of it
 * selects or negates, and bits 1 to 3 index a table. In the study's groups, bits 1 and 2 select. */
#ifndef ECC_RUN_H
#define ECC_RUN_H

#include "ecc_field.h"

/* Register r = op(register a, register b). A list of steps ends with ECC_OP_END. */
typedef struct {
    uint8_t op, r, a, b;
} __attribute__((aligned(4))) ecc_step;

/* A program is such a list in ROM, or else a script: the same steps as machine code. */
#if ECC_HAS_SCRIPTS
typedef struct ecc_script ecc_program;

/* For the generated C: each curve has its own copy of a script. */
#define ECC_CASE_OF_SCRIPT(curve, number, name)                                                    \
    case number: {                                                                                 \
        const void *ecc_script_##name##_##curve(void);                                             \
        return ecc_script_##name##_##curve();                                                      \
    }
#else
typedef ecc_step ecc_program;
#endif

static inline ecc_word *ecc_register(const ecc_field *field, ecc_word *registers, unsigned index) {
    return registers + (size_t)index * ecc_field_words(field);
}

/* Runs a list in ROM once for each of `runs` >= 1 digits. Beside scripts, it is for the study. */
void ecc_run_steps(const ecc_field *field, const ecc_step *steps, ecc_word *registers,
                   const uint8_t *digits, unsigned runs);

#if ECC_HAS_KERNELS
void ecc_run_steps_in_c(const ecc_field *field, const ecc_step *steps, ecc_word *registers,
                        const uint8_t *digits, unsigned runs);
#else
#define ecc_run_steps_in_c ecc_run_steps
#endif

/* The same for a program. */
static inline void ecc_run(const ecc_field *field, const ecc_program *program, ecc_word *registers,
                           const uint8_t *digits, unsigned runs) {
#if ECC_HAS_SCRIPTS
    void ecc_run_script(const ecc_program *, ecc_word *, const uint8_t *, unsigned);
    (void)field;
    ecc_run_script(program, registers, digits, runs);
#else
    ecc_run_steps(field, program, registers, digits, runs);
#endif
}

/* 1 to 4 runs of a program that has no use for a digit. */
static inline void ecc_run_times(const ecc_field *field, const ecc_program *program,
                                 ecc_word *registers, unsigned runs) {
    const uint8_t unused[4] = {0};
    ecc_run(field, program, registers, ECC_HAS_SCRIPTS ? NULL : unused, runs);
}

static inline void ecc_run_once(const ecc_field *field, const ecc_program *program,
                                ecc_word *registers) {
    ecc_run_times(field, program, registers, 1);
}

/* One step, from C. */
void ecc_take_step(const ecc_field *field, const ecc_step *step, ecc_word *registers,
                   uint8_t digit);

#endif
