/* Integers modulo the group order n. Everything is constant-time unless its name ends in _var. */
#ifndef ECC_SCALAR_H
#define ECC_SCALAR_H

#include "ecc_curve.h"

/* The value is in the first order_words words; the rest is room for recoding. */
typedef ecc_word ecc_scalar[ECC_SCALAR_WORDS];

/* A public scalar may index a table, which is then not read whole. */
typedef enum { ECC_SECRET, ECC_PUBLIC_VAR } ecc_secrecy;

/* r = n, with zeros in all the words above it. */
void ecc_scalar_order(const ecc_curve *curve, ecc_scalar r);

/* Returns 1 if k is in [1, n - 1], and otherwise 0. It reads only the first order_words words. */
ecc_word ecc_scalar_is_valid(const ecc_curve *curve, const ecc_scalar k);

/* r = order_size big-endian bytes. Returns 1 if r is in [1, n - 1], and otherwise 0. */
ecc_word ecc_scalar_from_bytes(const ecc_curve *curve, ecc_scalar r, const uint8_t *bytes);

/* r = the leftmost order_bits bits of the bytes, or all of them if fewer. It is below 2n. */
void ecc_scalar_from_leading_bits(const ecc_curve *curve, ecc_scalar r, const uint8_t *bytes,
                                  size_t size);

/* r = a big-endian number of any size, modulo n - offset. In: the offset is 0 or 1. */
void ecc_scalar_from_long_bytes(const ecc_curve *curve, ecc_scalar r, const uint8_t *bytes,
                                size_t size, ecc_word offset);

/* k becomes k + n or k + 2n, whichever has its leading one at bit order_bits. In: k < n. */
void ecc_scalar_pad(const ecc_curve *curve, ecc_scalar k);

/* The operands and the results of the functions below are in [0, n). */

/* r = a + b mod n. */
void ecc_scalar_add(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a, const ecc_scalar b);

/* r = a * b mod n. */
void ecc_scalar_product(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a,
                        const ecc_scalar b);

/* r = a * b / R mod n, for R = 2^(32 * order_words) (Montgomery, 1985). It takes half as long. */
void ecc_scalar_montgomery(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a,
                           const ecc_scalar b);

/* r = r / R mod n. */
void ecc_scalar_from_montgomery(const ecc_curve *curve, ecc_scalar r);

/* Turns the pair (a, b) into (aR / k, b / k) mod n, so that the first is ready for one more product
 * by ecc_scalar_montgomery(). In: k is not 0. */
void ecc_scalar_divide_pair(const ecc_curve *curve, ecc_scalar *pair, const ecc_scalar k);

/* r = R mod n. */
void ecc_scalar_radix(const ecc_curve *curve, ecc_scalar r);

/* r = R / a mod n, for a public a. A product with that by ecc_scalar_montgomery() divides by a. */
void ecc_scalar_invert_var(const ecc_curve *curve, ecc_scalar r, const ecc_scalar a);

#endif
