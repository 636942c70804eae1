/* Products column by column (Comba), in C. A range of columns needs nothing from the others, so
 * several cores can each take one. */
#ifndef ECC_COMBA_H
#define ECC_COMBA_H

#include "ecc_field.h"

typedef ecc_word ecc_product[2 * ECC_FE_WORDS];

/* Sets product[first, end) from those columns of a * b alone. Returns what they carry out. */
uint64_t ecc_comba_columns(const ecc_field *field, ecc_product product, const ecc_fe a,
                           const ecc_fe b, unsigned first, unsigned end);

/* Adds to a product the carry out of the columns below `column`. */
void ecc_comba_merge(const ecc_field *field, ecc_product product, unsigned column, uint64_t carry);

void ecc_comba_square(const ecc_field *field, ecc_product product, const ecc_fe a);

#endif
