/* Lists of steps on a processor that ships only scripts.
 *
 * The study's groups are too many to be scripts, which take twice the room, and its forked splits
 * stop and start in the middle of a program. So both are lists, and such a port has an interpreter
 * for them. */
#ifndef ECC_INTERPRET_H
#define ECC_INTERPRET_H

#include "ecc_run.h"

#if ECC_HAS_SCRIPTS

#define ECC_DECLARE_INTERPRETER(name, number)                                                      \
    const ecc_step *ecc_##name##_interpret(const ecc_step *, ecc_word *, unsigned, const void *);
ECC_FOR_EACH_FIELD(ECC_DECLARE_INTERPRETER)

/* Takes the steps of a list, with their waits and signals (ecc_par_lists.h), until it comes to
 * ECC_OP_END or to a share of a product. Returns that step, which it has not taken.
 * In: `links` is this core's link to each other core, or NULL if no step has a peer. */
static inline const ecc_step *ecc_interpret(const ecc_field *field, const ecc_step *list,
                                            ecc_word *registers, uint8_t digit, const void *links) {
#define ECC_CALL_INTERPRETER(name, number)                                                         \
    case number: return ecc_##name##_interpret(list, registers, digit, links);
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(ECC_CALL_INTERPRETER) }
    return list;
}

#endif

/* Runs a list for one core once, on any processor. */
static inline void ecc_run_list_once(const ecc_field *field, const ecc_step *list,
                                     ecc_word *registers, const uint8_t *digit) {
#if ECC_HAS_SCRIPTS
    (void)ecc_interpret(field, list, registers, *digit, NULL);
#else
    ecc_run_list(field, list, registers, digit, 1);
#endif
}

#endif
