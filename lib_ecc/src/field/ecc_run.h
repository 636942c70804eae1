/* Runs programs: straight lines of field operations on a file of registers, each of which holds one
 * element.
 *
 * A program has one of two forms. On a processor with ECC_HAS_SCRIPTS it is a script, which is
 * machine code that calls a kernel for each step. On any other it is a list of steps in ROM, which
 * an interpreter follows. Both forms come from the same generated text, ecc_steps.h.
 *
 * Every run of a program has a digit, the only secret that is not in a register. Bit 0 of it
 * selects or negates, and bits 1 to 3 index a table. In the study's groups, bits 1 and 2 select. */
#ifndef ECC_RUN_H
#define ECC_RUN_H

#include "ecc_field.h"

/* One step of a list: register r = op(register a, register b). A list ends with ECC_OP_END. */
typedef struct {
    uint8_t op, r, a, b;
} __attribute__((aligned(4))) ecc_step;

#if ECC_HAS_SCRIPTS
typedef struct ecc_script ecc_program;
#else
typedef ecc_step ecc_program;
#endif

/* Returns register `index` of a file. In: a prime or a binary field. */
static inline ecc_word *ecc_register(const ecc_field *field, ecc_word *registers, unsigned index) {
    return registers + (size_t)index * ecc_field_words(field);
}

/* Does the work of one step, which is in RAM, in a field of any kind. */
void ecc_take_step(const ecc_field *field, const ecc_step *step, ecc_word *registers,
                   uint8_t digit);

/* Does the work of a step that only moves elements of so many words, and so needs no field: a
 * copy, a selection or a store into a table. Returns 0, and does nothing, for any other step. */
int ecc_take_move(unsigned words, const ecc_step *step, ecc_word *registers, uint8_t digit);

/* These two run a program once for each of the `runs` >= 1 digits. A build has one of them. */
void ecc_run_script(const ecc_program *script, ecc_word *registers, const uint8_t *digits,
                    unsigned runs);
void ecc_run_list(const ecc_field *field, const ecc_step *list, ecc_word *registers,
                  const uint8_t *digits, unsigned runs);

/* Runs a program of that field, in whichever form this processor has, once for each digit.
 * In: runs >= 1, and as many registers as the program names. */
static inline void ecc_run(const ecc_field *field, const ecc_program *program, ecc_word *registers,
                           const uint8_t *digits, unsigned runs) {
#if ECC_HAS_SCRIPTS
    (void)field; /* a script calls the kernels of its own field */
    ecc_run_script(program, registers, digits, runs);
#else
    ecc_run_list(field, program, registers, digits, runs);
#endif
}

/* Runs a program that never reads its digit, once. */
static inline void ecc_run_once(const ecc_field *field, const ecc_program *program,
                                ecc_word *registers) {
    const uint8_t unused = 0;
    ecc_run(field, program, registers, ECC_HAS_SCRIPTS ? NULL : &unused, 1);
}

/* Runs such a program any number of times, or not at all. A list reads a digit for each run, so it
 * takes a few runs at a time. */
static inline void ecc_run_times(const ecc_field *field, const ecc_program *program,
                                 ecc_word *registers, unsigned runs) {
    const uint8_t unused[8] = {0};
    for (unsigned now; runs > 0; runs -= now) {
        now = ECC_HAS_SCRIPTS || runs < sizeof unused ? runs : (unsigned)sizeof unused;
        ecc_run(field, program, registers, ECC_HAS_SCRIPTS ? NULL : unused, now);
    }
}

#endif
