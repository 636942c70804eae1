/* Products column by column (Comba), in C. A range of columns needs nothing from the others, so
 * several cores can each take one. */
#ifndef ECC_COMBA_H
#define ECC_COMBA_H

#include "ecc_field.h"

typedef ecc_word ecc_product[2 * ECC_FE_WORDS];

/* Sets words [first, end) of the product from those columns of a * b alone, as if nothing were
 * carried into the first. Returns what they carry out of the last. In a binary field the product is
 * carry-less. */
uint64_t ecc_comba_columns(const ecc_field *field, ecc_product product, const ecc_fe a,
                           const ecc_fe b, unsigned first, unsigned end);

/* Adds `carry` to the product at word `column`. In: it is what ecc_comba_columns() returned for a
 * range that ends there, and all the words from there up are set. */
void ecc_comba_merge(const ecc_field *field, ecc_product product, unsigned column, uint64_t carry);

/* product = a * a, unreduced. It works out each pair of different words only once. */
void ecc_comba_square(const ecc_field *field, ecc_product product, const ecc_fe a);

#endif
