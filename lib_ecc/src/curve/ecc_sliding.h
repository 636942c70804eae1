/* The variable-time multiplication that verification uses on a prime curve. */
#ifndef ECC_SLIDING_H
#define ECC_SLIDING_H

#include "ecc_mul.h"

/* Returns a table in ROM, with the x of each of G, 3G, ..., 15G, and then the y of each. */
const ecc_word *ecc_generator_multiples(const ecc_curve *curve);

/* r = k * p + g * G, which may be infinity. In: a prime curve, k is not 0, and the other conditions
 * of ecc_mul.h hold. */
void ecc_mul_sliding_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, const ecc_scalar g);

/* A scanner gives a public scalar as a sum of terms, from the top. Each term is
 * +-(2 * (digit >> 1) + 1) * 2^place, for a digit below 16 whose bit 0 is the sign. */
typedef struct {
    ecc_scalar twice; /* the scalar times 2, whose bit i is the scalar's bit i - 1 */
    int unread;       /* the top digit of the form that no window has taken */
    int place;        /* of the next term */
    uint8_t digit;
} ecc_scanner;

enum { ECC_NO_PLACE = -1 }; /* the place of a scanner that has no more terms */

/* Sets s->place and s->digit to the next term, or s->place to ECC_NO_PLACE if there is none. */
void ecc_scanner_advance_var(ecc_scanner *s);

/* Starts a scanner on k, which is below 2^order_bits, and advances it to the first term. */
static inline void ecc_scanner_begin_var(const ecc_curve *curve, ecc_scanner *s,
                                         const ecc_scalar k) {
    ecc_words_set(s->twice, 0, ECC_SCALAR_WORDS);
    ecc_words_copy(s->twice, k, curve->order_words);
    (void)ecc_words_add(s->twice, s->twice, s->twice, ECC_SCALAR_WORDS);
    s->unread = (int)curve->order_bits;
    ecc_scanner_advance_var(s);
}

#endif
