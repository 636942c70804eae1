/* k * p on a prime curve for a public k, from right to left.
 *
 * Three cores run the chain of doublings, which does not depend on k. A fourth takes from it the
 * points at which k has a term, and adds each to the bucket that the term's digit names
 * (ecc_par_relay.h). The steps come in this order:
 *
 *     begin; then side by side, double on each of three cores and fill on a fourth; end.
 *
 * A bucket meets an equal or an opposite point only if some of k's terms add up to a multiple of n.
 * That depends on the curve, so each addition tests for it, and the last sums are complete. */
#ifndef ECC_PAR_PUBLIC_BUCKETS_H
#define ECC_PAR_PUBLIC_BUCKETS_H

#include "ecc_par_mul.h"
#include "ecc_par_relay.h"

enum { ECC_PAR_CHAIN_CORES = 3 };

/* The ring lies above the tables, where the sums of the buckets later have their temporaries. */
enum {
    ECC_PAR_RING_AT = ECC_REGISTERS_WITH_TABLES * ECC_FE_WORDS,
    ECC_PAR_WORDS_TO_FILL = ECC_PAR_RING_AT + ECC_PAR_RING_WORDS(3 * ECC_FE_WORDS),
    ECC_PAR_WORDS_TO_SUM = ECC_PAR_REGISTERS_RUNNING_SUMS * ECC_FE_WORDS
};

typedef struct {
    ecc_word ECC_ALIGNED
        registers[ECC_PAR_WORDS_TO_FILL > ECC_PAR_WORDS_TO_SUM ? ECC_PAR_WORDS_TO_FILL
                                                               : ECC_PAR_WORDS_TO_SUM];
    const ecc_curve *curve;
    ecc_par_team team;
    ecc_par_relay relay;
} ecc_par_public_buckets;

/* Starts the chain at p, which is affine and has order n. In: four cores' links are free. */
void ecc_par_public_buckets_begin(ecc_par_public_buckets *b, const ecc_curve *curve,
                                  const ecc_point *p);

/* Takes the part of the chain's core `index` in every doubling. */
void ecc_par_public_buckets_double(ecc_par_public_buckets *b, unsigned index);

/* Fills the buckets for k, which is in [1, n - 1]. The chain gets some way without it, so its core
 * has the time to find k first. */
void ecc_par_public_buckets_fill_var(ecc_par_public_buckets *b, const ecc_scalar k);

/* r = k * p, which is not affine. In: the four cores have ended, and `cores` >= 4 are free. */
void ecc_par_public_buckets_end(ecc_par_public_buckets *b, ecc_point *r, unsigned cores);

#endif
