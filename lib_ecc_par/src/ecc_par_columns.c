#include "ecc_par_columns.h"

#if ECC_HAS_SCRIPTS

/* A table with a row for each seat: its kernels for a product and for a square. */
#define DECLARE(name, number) const void *const *ecc_##name##_led_kernels(void);
ECC_FOR_EACH_FIELD(DECLARE)

static const void *const *led_kernels(const ecc_field *field) {
#define LED(name, number)                                                                          \
    case number: return ecc_##name##_led_kernels();
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(LED) }
    return NULL;
}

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
