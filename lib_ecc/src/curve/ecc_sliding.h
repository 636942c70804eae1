/* The variable-time multiplication that verification uses on a prime curve. */
#ifndef ECC_SLIDING_H
#define ECC_SLIDING_H

#include "ecc_mul.h"

/* In ROM: every x and then every y of G, 3G, ..., 15G. */
const ecc_word *ecc_generator_multiples(const ecc_curve *curve);

/* As ecc_mul_sum_var(). */
void ecc_mul_sliding_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, const ecc_scalar g);

/* Gives a public scalar as terms, from the top: each an odd digit in [-15, 15] times 2^place. */
typedef struct {
    ecc_scalar twice; /* the scalar times 2, whose bit i is the scalar's bit i - 1 */
    int unread;       /* the top digit of the form that no window has taken */
    int place, digit; /* the next term */
} ecc_scanner;

enum { ECC_NO_PLACE = -1 }; /* there are no more */

void ecc_scanner_advance_var(ecc_scanner *s);

static inline void ecc_scanner_begin_var(const ecc_curve *curve, ecc_scanner *s,
                                         const ecc_scalar k) {
    ecc_words_set(s->twice, 0, ECC_SCALAR_WORDS);
    ecc_words_copy(s->twice, k, curve->order_words);
    (void)ecc_words_add(s->twice, s->twice, s->twice, ECC_SCALAR_WORDS);
    s->unread = (int)curve->order_bits;
    ecc_scanner_advance_var(s);
}

#endif
