/* Defines ecc_run_steps() by each field's own interpreter. One file of a build includes this. */
#include "ecc_run.h"

#define DECLARE(name, number)                                                                      \
    void ecc_##name##_run(const ecc_step *, ecc_word *, const uint8_t *, unsigned);
ECC_FOR_EACH_FIELD(DECLARE)

void ecc_run_steps(const ecc_field *field, const ecc_step *steps, ecc_word *registers,
                   const uint8_t *digits, unsigned runs) {
#define CALL(name, number)                                                                         \
    case number:                                                                                   \
        ECC_KERNELS_OR_C(number, ecc_##name##_run(steps, registers, digits, runs),                 \
                         ecc_run_steps_in_c(field, steps, registers, digits, runs));               \
        break;
    xassert(runs > 0);
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(CALL) }
}
