/* Numbers of n >= 1 words, least significant first. Time depends on sizes and positions alone. */
#ifndef ECC_WORDS_H
#define ECC_WORDS_H

#include "ecc_arch.h"

/* The longest number that these functions take. */
#define ECC_MAX_WORDS (ECC_FE_WORDS > ECC_SCALAR_WORDS ? ECC_FE_WORDS : ECC_SCALAR_WORDS)

void ecc_words_set(ecc_word *r, ecc_word value, unsigned n);
void ecc_words_copy(ecc_word *r, const ecc_word *a, unsigned n);
void ecc_words_from_rom(ecc_word *r, const ecc_word *rom, unsigned n);

/* Big-endian bytes; size <= 4n. */
void ecc_words_from_bytes(ecc_word *r, unsigned n, const uint8_t *bytes, size_t size);
void ecc_words_to_bytes(uint8_t *bytes, size_t size, const ecc_word *a);

/* These return 1 or 0. */
ecc_word ecc_words_is_zero(const ecc_word *a, unsigned n);
ecc_word ecc_words_less(const ecc_word *a, const ecc_word *b, unsigned n);

static inline ecc_word ecc_words_bit(const ecc_word *a, unsigned position) {
    return a[position / 32] >> position % 32 & 1;
}

/* The place of the leading one, plus 1; or 0 if there is none. */
unsigned ecc_words_length_var(const ecc_word *a, unsigned n);

/* The low 32 bits of a >> position. */
ecc_word ecc_words_at(const ecc_word *a, unsigned n, unsigned position);
/* r >>= count. */
void ecc_words_shift_right(ecc_word *r, unsigned count, unsigned n);

/* Arithmetic modulo m. In and out: [0, m), unless it says otherwise. */

/* r = (top:r) mod m. In: top:r < 2m. */
void ecc_mod_reduce_once(ecc_word *r, ecc_word top, const ecc_word *m, unsigned n);
void ecc_mod_add(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_word *m, unsigned n);
void ecc_mod_sub(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_word *m, unsigned n);
/* r = a / 2, for an odd m. */
void ecc_mod_half(ecc_word *r, const ecc_word *a, const ecc_word *m, unsigned n);

/* r = scale / a for an odd prime m of `bits` bits, or 0 if a is 0. m_inverse is -1/m mod 2^32. */
void ecc_mod_divide(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                    ecc_word m_inverse, unsigned bits);
void ecc_mod_divide_var(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                        ecc_word m_inverse, unsigned bits);

#endif
