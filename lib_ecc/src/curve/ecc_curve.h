/* A curve's parameters. The values are generated from host/xecc/curves/curves.toml. */
#ifndef ECC_CURVE_H
#define ECC_CURVE_H

#include "ecc_field.h"

/* The rows of a curve's elements. C1 and C2 are what the formulas expect in those registers:
 * a and 3b on a prime curve, the square root of b and b on a binary one. */
enum { ECC_CURVE_A, ECC_CURVE_B, ECC_CURVE_C1, ECC_CURVE_C2, ECC_CURVE_GX, ECC_CURVE_GY };

typedef struct {
    ecc_field field;
    const ecc_word *elements; /* in ROM */
    const ecc_word *order;    /* in ROM: n, then 2^(64 * order_words) mod n */
    ecc_word order_inverse;   /* -1/n mod 2^32 */
    uint16_t order_bits;
    uint8_t order_words, order_size, cofactor, family, number;
} ecc_curve;

/* Returns the curve with that ecc_curve_id, which is in ROM, or NULL if it is not enabled. */
const ecc_curve *ecc_curve_in_rom(int number);

/* Returns the DER of the curve's object identifier, with its tag and length. It is in ROM. */
const uint8_t *ecc_curve_oid(const ecc_curve *curve);

/* Copies the curve with that ecc_curve_id to RAM, and returns 1. Returns 0 if it is not enabled. */
static inline int ecc_curve_load(ecc_curve *curve, int number) {
    const ecc_curve *rom = ecc_curve_in_rom(number);
    if (rom) {
        ecc_rom_copy(curve, rom, sizeof *curve);
    }
    return rom != NULL;
}

/* Whether the curve is over GF(2^m). This and the next two functions fold to a constant where every
 * enabled curve gives the same answer. */
static inline int ecc_curve_is_binary(const ecc_curve *curve) {
    return ecc_field_is_binary(&curve->field);
}

/* Whether the curve has points outside the subgroup of order n. */
static inline int ecc_curve_has_cofactor(const ecc_curve *curve) {
    return ECC_USES_LARGER_COFACTOR && (!ECC_USES_COFACTOR_1 || curve->cofactor > 1);
}

/* Whether it is a binary curve with b = 1, on which ecc_tau.h applies. */
static inline int ecc_curve_is_koblitz(const ecc_curve *curve) {
    return ECC_USES_KOBLITZ && ecc_curve_is_binary(curve) &&
           (!ECC_USES_RANDOM || curve->family != ECC_FAMILY_RANDOM);
}

/* r = one of the curve's elements. `row` is ECC_CURVE_A or another of that enum. */
static inline void ecc_curve_element(const ecc_curve *curve, ecc_fe r, unsigned row) {
    ecc_fe_from_rom(&curve->field, r, curve->elements, row);
}

#endif
