#include "ecc_par_columns.h"

#if ECC_HAS_SCRIPTS

#define DECLARE(name, number) const void *const *ecc_##name##_team_kernels(void);
ECC_FOR_EACH_FIELD(DECLARE)

/* Returns the field's table of kernels. It has two, for a product and for a square, for each core
 * of each size of team, in the order of ecc_par_table_index(). */
static const void *const *team_kernels(const ecc_field *field) {
#define TABLE_OF(name, number)                                                                     \
    case number: return ecc_##name##_team_kernels();
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(TABLE_OF) }
    return NULL;
}

#endif

void ecc_par_columns_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                          ecc_word *buffer, unsigned cores) {
    ecc_par_team_open(team, field, registers, buffer, cores, cores);
#if ECC_HAS_SCRIPTS
    for (unsigned index = 0; index < cores; index++) {
        const void *const *row = team_kernels(field) + 2 * ecc_par_table_index(cores, index);
        team->members[index].kernels[0] = row[0];
        team->members[index].kernels[1] = row[1];
    }
#endif
}
