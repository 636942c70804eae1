/* Arithmetic in GF(2^255 - 19), the third kind of field. Its functions need no ecc_field, and are
 * apart from those of ecc_field.h so that neither kind costs the other a cycle.
 *
 * An element is any 256-bit number, in plain form, and only its bytes are reduced. Everything is
 * constant-time unless its name ends in _var, and a result may be one of the operands. */
#ifndef ECC_FE25519_H
#define ECC_FE25519_H

#include "ecc_run.h"

enum { ECC_25519_WORDS = 8, ECC_25519_SIZE = 32, ECC_25519_BITS = 255 };
#define ECC_25519_MINUS_INVERSE UINT32_C(0x286bca1b) /* -1/p mod 2^32, which is 1/19 */

typedef ecc_word ECC_ALIGNED ecc_fe25519[ECC_25519_WORDS];

/* The field, for whatever runs its programs. It is in RAM on every processor. */
extern const ecc_field ecc_25519_field;

/* This table in ROM has four rows: p, the Edwards curve's d, 2d, and a square root of -1. */
extern const ecc_word ECC_ROM ecc_25519_constants[];
enum { ECC_25519_MODULUS, ECC_25519_D, ECC_25519_TWICE_D, ECC_25519_ROOT };

/* r = op(a, b), for any operation of codegen/formulas/formulas25519.py but a selection. For one
 * that takes a digit, `b` is the digit's address. */
void ecc_f25519_apply(ecc_word *r, const ecc_word *a, const void *b, unsigned op);

/* r = r^(2^count). In: count >= 1. */
void ecc_f25519_square_times(ecc_word *r, unsigned count);

/* The next four set r to a * b, a + b, a - b and a. */
static inline void ecc_25519_mul(ecc_fe25519 r, const ecc_fe25519 a, const ecc_fe25519 b) {
    ecc_f25519_apply(r, a, b, ECC_OP_MUL);
}

static inline void ecc_25519_add(ecc_fe25519 r, const ecc_fe25519 a, const ecc_fe25519 b) {
    ecc_f25519_apply(r, a, b, ECC_OP_ADD);
}

static inline void ecc_25519_sub(ecc_fe25519 r, const ecc_fe25519 a, const ecc_fe25519 b) {
    ecc_f25519_apply(r, a, b, ECC_OP_SUB);
}

static inline void ecc_25519_copy(ecc_fe25519 r, const ecc_fe25519 a) {
    ecc_f25519_apply(r, a, a, ECC_OP_COPY);
}

/* r = -r if bit 0 of the digit is set. It takes the same time if not. */
static inline void ecc_25519_negate_if_odd(ecc_fe25519 r, uint8_t digit) {
    ecc_f25519_apply(r, r, &digit, ECC_OP_NEGATE_IF);
}

/* r = a number of one word. */
static inline void ecc_25519_set(ecc_fe25519 r, ecc_word value) {
    ecc_words_set(r, value, ECC_25519_WORDS);
}

/* r = that row of ecc_25519_constants. */
static inline void ecc_25519_constant(ecc_fe25519 r, unsigned row) {
    ecc_words_from_rom(r, ecc_25519_constants + (size_t)row * ECC_25519_WORDS, ECC_25519_WORDS);
}

/* r = 32 little-endian bytes as 8 words, with all 256 bits kept. It serves for scalars too. */
void ecc_25519_read(ecc_word *r, const uint8_t *bytes);

/* Writes 8 words as 32 little-endian bytes. It does not reduce them. */
void ecc_25519_write(uint8_t *bytes, const ecc_word *a);

/* Replaces r by the number below p that is congruent to it. */
void ecc_25519_reduce(ecc_fe25519 r);

/* Returns 1 if a is a multiple of p, and otherwise 0. */
ecc_word ecc_25519_is_zero(const ecc_fe25519 a);

/* a = 1 / a, or 0 if a is 0. */
void ecc_25519_invert(ecc_fe25519 a);

/* Reduces a, and sets the other two operands with which ecc_mod_divide() then inverts it. */
void ecc_25519_prepare_inversion(ecc_fe25519 a, ecc_fe25519 one, ecc_fe25519 p);

/* r = a square root of u / v. Returns 0 if there is none. In: v is not 0, and r is not u or v. */
int ecc_25519_root_of_ratio_var(ecc_fe25519 r, const ecc_fe25519 u, const ecc_fe25519 v);

#endif
