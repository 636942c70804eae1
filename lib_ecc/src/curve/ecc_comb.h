/* Multiples of the generator of a prime curve, by a signed comb with four teeth.
 *
 * Of B blocks, block b has its teeth at the bits (t * B + b) * rounds. Its table holds the 8 sums
 * of the teeth in which the top one is positive. Blocks are independent, so cores can share them.
 */
#ifndef ECC_COMB_H
#define ECC_COMB_H

#include "ecc_point.h"
#include "ecc_scalar.h"

typedef struct {
    const ecc_word *points; /* in ROM: for each block, every x and then every y */
    /* This many last additions can meet equal or opposite points, when the blocks are in 1, 2 or 4
     * parts. The generator proves that no earlier one can (codegen/exceptions.py). */
    uint8_t complete_additions[3];
} ecc_comb;

const ecc_comb *ecc_comb_in_rom(const ecc_curve *curve);

typedef struct {
    uint8_t digits[(ECC_ORDER_BITS + 15) / 16 * 4];
    ecc_secrecy secrecy;
} ecc_comb_scalar;

void ecc_comb_recode(const ecc_curve *curve, ecc_comb_scalar *r, const ecc_scalar k,
                     ecc_secrecy secrecy);

/* The parts add up to k times the generator. `parts` is 1, 2 or 4, and at most the blocks. */
void ecc_comb_part(const ecc_curve *curve, ecc_point *r, const ecc_comb_scalar *k, unsigned part,
                   unsigned parts);

#endif
