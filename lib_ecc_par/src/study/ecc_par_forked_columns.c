/* One share of a product, or their merging, by the field's kernels and outside any script. */
#include "ecc_par_columns.h"

#if ECC_CONF_STUDY && ECC_HAS_SCRIPTS

/* A table with a row for each seat: its kernels for a product, a square and the merging. */
#define DECLARE(name, number) const void *const *ecc_##name##_forked_kernels(void);
ECC_FOR_EACH_FIELD(DECLARE)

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
