#include "ecc_run.h"

void ecc_take_step(const ecc_field *field, const ecc_step *step, ecc_word *registers,
                   uint8_t digit) {
    ecc_word *r = ecc_register(field, registers, step->r);
    const ecc_word *a = ecc_register(field, registers, step->a);
    const ecc_word *b = ecc_register(field, registers, step->b);
    ecc_fe chosen;
    switch (step->op) {
    case ECC_OP_NOTHING: break;
    case ECC_OP_SELECT_BY_BIT_1:
    case ECC_OP_SELECT_BY_BIT_2:
    case ECC_OP_SELECT:
        digit >>= step->op == ECC_OP_SELECT ? 0 : step->op - ECC_OP_SELECT_BY_BIT_1 + 1;
        ecc_fe_copy(field, chosen, a);
        ecc_fe_copy_if(field, chosen, b, digit & 1U);
        ecc_fe_copy(field, r, chosen);
        break;
    case ECC_OP_SCATTER:
        for (unsigned entry = 0; entry < ECC_TABLE_ENTRIES; entry++) {
            ecc_fe_copy_if(field, ecc_register(field, r, entry), a,
                           ecc_word_equal(digit >> 1, entry));
        }
        break;
    case ECC_OP_NEGATE_IF:
    case ECC_OP_GATHER: ecc_fe_apply(field, r, a, &digit, step->op); break;
    default: ecc_fe_apply(field, r, a, b, step->op);
    }
}

#if ECC_HAS_KERNELS && !ECC_HAS_SCRIPTS
#include "ecc_run_kernels.h"
#endif

#if !ECC_HAS_KERNELS || ECC_FIELDS_IN_C

void ecc_run_steps_in_c(const ecc_field *field, const ecc_step *steps, ecc_word *registers,
                        const uint8_t *digits, unsigned runs) {
    xassert(runs > 0);
    for (unsigned run = 0; run < runs; run++) {
        for (const ecc_step *next = steps;; next++) {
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
