#include "ecc_par_columns.h"

#if ECC_HAS_SCRIPTS

/* Tables of kernels with a row for each seat. codegen/assembly.py has their columns. */
#define DECLARE(name, number)                                                                      \
    const void *const *ecc_##name##_led_kernels(void);                                             \
    const void *const *ecc_##name##_forked_kernels(void);
ECC_FOR_EACH_FIELD(DECLARE)

static const void *const *led_kernels(const ecc_field *field) {
#define LED(name, number)                                                                          \
    case number: return ecc_##name##_led_kernels();
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(LED) }
    return NULL;
}

#if ECC_CONF_STUDY

static const void *const *forked_kernels(const ecc_field *field, unsigned index, unsigned count) {
#define FORKED(name, number)                                                                       \
    case number: return ecc_##name##_forked_kernels() + 3 * ecc_par_seat(count, index);
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(FORKED) }
    return NULL;
}

void ecc_par_sum_share(const ecc_field *field, unsigned op, ecc_word *buffer, const ecc_fe a,
                       const ecc_fe b, unsigned index, unsigned count) {
    ecc_par_call(buffer, a, b, NULL, forked_kernels(field, index, count)[op - ECC_OP_MUL]);
}

void ecc_par_merge_shares(const ecc_field *field, ecc_fe r, ecc_word *buffer, unsigned count) {
    ecc_par_call(r, buffer, NULL, NULL, forked_kernels(field, 0, count)[2]);
}

#endif
#endif

void ecc_par_columns_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                          ecc_word *buffer, unsigned cores) {
    ecc_par_team_open(team, field, registers, buffer, cores, cores);
#if ECC_HAS_SCRIPTS
    for (unsigned index = 0; index < cores; index++) {
        const void *const *row = led_kernels(field) + 2 * ecc_par_seat(cores, index);
        team->members[index].kernels[0] = row[0];
        team->members[index].kernels[1] = row[1];
    }
#endif
}
