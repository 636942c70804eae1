/* Multiples of the generator, by a signed comb with four teeth (Hamburg, 2012).
 *
 * The scalar is recoded as D = ecc_window_count() digits, and digit j stands for the terms +-2^i at
 * i = j, j + D, j + 2D and j + 3D: its teeth. The digits are cut into B blocks of R rounds, so that
 * j = block * R + round. A block's table holds, for its round 0, the 8 sums of the teeth in which
 * the top one is positive. The rounds run from the top, with a doubling between them.
 *
 * That makes one sequence of additions, and any stretch of it is a part that a core can take alone.
 * A part pays only for the doublings from its own first round down. */
#ifndef ECC_COMB_H
#define ECC_COMB_H

#include "ecc_mul.h"

enum { ECC_COMB_MOST_BLOCKS = 8 };

/* Returns R. It is rounded up as for the most blocks, so that the tables for fewer are among those
 * for more. */
static inline unsigned ecc_comb_rounds(const ecc_curve *curve, unsigned blocks) {
    const unsigned fewest =
        (ecc_window_count(curve) + ECC_COMB_MOST_BLOCKS - 1) / ECC_COMB_MOST_BLOCKS;
    return fewest * (ECC_COMB_MOST_BLOCKS / blocks);
}

/* The places from `first` up to `end`, where a place is B * (R - 1 - round) + block.
 *
 * From the place `unsafe` on, an addition could meet equal points, or infinity after opposite ones,
 * so it is corrected. The generator proves that no earlier one can (codegen/combs.py). */
typedef struct {
    uint8_t first, unsafe, end;
} ecc_comb_part;

/* Returns the curve's tables, which are in ROM. Each block has its 8 values of x, and then its 8 of
 * y, or on a binary curve of lambda. */
const ecc_word *ecc_comb_points(const ecc_curve *curve);

/* Returns the part that is the whole sequence, for one core. It is in ROM. */
const ecc_comb_part *ecc_comb_whole(const ecc_curve *curve);

typedef struct {
    ecc_window_digits digits;
    ecc_secrecy secrecy;
} ecc_comb_scalar;

/* Recodes k for ecc_comb_sum(), and notes whether its digits may index a table. In: k is in [0,
 * n]. */
void ecc_comb_recode(const ecc_curve *curve, ecc_comb_scalar *r, const ecc_scalar k,
                     ecc_secrecy secrecy);

/* r = the sum of one part's terms. The parts of a sequence add up to k times the generator. In:
 * `part` is in ROM, and holds at least one digit. Out: r is not affine, and may be infinity. On a
 * binary curve it is in lambda coordinates. */
void ecc_comb_sum(const ecc_curve *curve, ecc_point *r, const ecc_comb_scalar *k,
                  const ecc_comb_part *part);

#endif
