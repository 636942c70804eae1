/* Numbers of n >= 1 words, least significant first. Time depends on sizes and positions alone. */
#ifndef ECC_WORDS_H
#define ECC_WORDS_H

#include "ecc_arch.h"

/* The longest number that these functions take. */
#define ECC_MAX_WORDS (ECC_FE_WORDS > ECC_SCALAR_WORDS ? ECC_FE_WORDS : ECC_SCALAR_WORDS)

/* r = value, with zeros in its n - 1 higher words. */
void ecc_words_set(ecc_word *r, ecc_word value, unsigned n);

/* r = a. They are the same words, or do not overlap. */
void ecc_words_copy(ecc_word *r, const ecc_word *a, unsigned n);

/* r = the n words at that address in ROM. */
void ecc_words_from_rom(ecc_word *r, const ecc_word *rom, unsigned n);

/* r = a big-endian number of `size` bytes. In: size <= 4n. */
void ecc_words_from_bytes(ecc_word *r, unsigned n, const uint8_t *bytes, size_t size);

/* Writes the lowest `size` bytes of a, big-endian. */
void ecc_words_to_bytes(uint8_t *bytes, size_t size, const ecc_word *a);

/* Returns 1 if a is 0, and otherwise 0. */
ecc_word ecc_words_is_zero(const ecc_word *a, unsigned n);

/* Returns 1 if a < b, and otherwise 0. */
ecc_word ecc_words_less(const ecc_word *a, const ecc_word *b, unsigned n);

/* Returns the bit of a that has the weight 2^position. */
static inline ecc_word ecc_words_bit(const ecc_word *a, unsigned position) {
    return a[position / 32] >> position % 32 & 1;
}

/* Returns how many bits a has, up to and including its leading one. That is 0 if a is 0. */
unsigned ecc_words_length_var(const ecc_word *a, unsigned n);

/* Returns the low 32 bits of a >> position. Bits above the n words count as 0. */
ecc_word ecc_words_at(const ecc_word *a, unsigned n, unsigned position);
/* r >>= count. */
void ecc_words_shift_right(ecc_word *r, unsigned count, unsigned n);

/* The functions below work modulo m. Operands and results are in [0, m), unless one says otherwise.
 */

/* r = (r + top * 2^(32n)) mod m. In: that number is below 2m. */
void ecc_mod_reduce_once(ecc_word *r, ecc_word top, const ecc_word *m, unsigned n);

/* r = a + b mod m. */
void ecc_mod_add(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_word *m, unsigned n);

/* r = a - b mod m. */
void ecc_mod_sub(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_word *m, unsigned n);

/* r = a / 2 mod m. In: m is odd. */
void ecc_mod_half(ecc_word *r, const ecc_word *a, const ecc_word *m, unsigned n);

/* r = scale / a mod m, or 0 if a is 0. In: m is an odd prime of `bits` bits, and m_inverse is -1/m
 * mod 2^32. */
void ecc_mod_divide(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                    ecc_word m_inverse, unsigned bits);

/* Does what ecc_mod_divide() does, faster, for a public a. */
void ecc_mod_divide_var(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                        ecc_word m_inverse, unsigned bits);

#endif
