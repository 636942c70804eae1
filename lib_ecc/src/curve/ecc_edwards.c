/* Sums of Edwards points, and their encoding (RFC 8032, 5.1.2 and 5.1.3). */
#include "ecc_edwards.h"

#if ECC_USES_CURVE25519

enum { LAST_BYTE = ECC_25519_SIZE - 1, TOP_WORD = ECC_25519_WORDS - 1 };

void ecc_edwards_set_neutral(ecc_edwards_point *r) {
    ecc_25519_set(r->x, 0);
    ecc_25519_set(r->y, 1);
    ecc_25519_set(r->z, 1);
    ecc_25519_set(r->t, 0);
}

void ecc_edwards_make_entry(ecc_fe25519 *entry, const ecc_edwards_point *p) {
    ecc_25519_add(entry[0], p->y, p->x);
    ecc_25519_sub(entry[1], p->y, p->x);
    ecc_25519_constant(entry[2], ECC_25519_TWICE_D);
    ecc_25519_mul(entry[2], entry[2], p->t);
    ecc_25519_add(entry[3], p->z, p->z);
}

void ecc_edwards_add_to(ecc_edwards_point *r, const ecc_edwards_point *p) {
    const uint8_t even = 0;
    ecc_fe25519 registers[ECC_25519_REGISTERS];
    ecc_copy_bytes(registers, r, sizeof *r);
    ecc_edwards_make_entry(registers + ECC_Y2, p);
    ecc_run(&ecc_25519_field, ecc_program_edwards_add(), *registers, &even, 1);
    ecc_copy_bytes(r, registers, sizeof *r);
}

void ecc_edwards_negate_if_odd(ecc_edwards_point *p, uint8_t digit) {
    ecc_25519_negate_if_odd(p->x, digit);
    ecc_25519_negate_if_odd(p->t, digit);
}

void ecc_edwards_scale_to_affine(ecc_edwards_point *p) {
    ecc_25519_mul(p->x, p->x, p->z);
    ecc_25519_mul(p->y, p->y, p->z);
    ecc_25519_set(p->z, 1);
    ecc_25519_mul(p->t, p->x, p->y);
    ecc_25519_reduce(p->x);
    ecc_25519_reduce(p->y);
}

/* In extended coordinates the equation is Y^2 - X^2 = Z^2 + d T^2, where XY = ZT. That second
 * equation is not checked: it takes a fault in X, Y, Z or T to break it, which breaks the first. */
ecc_word ecc_edwards_is_on_curve(const ecc_edwards_point *p) {
    ecc_fe25519 difference, term;
    ecc_25519_constant(term, ECC_25519_D);
    ecc_25519_mul(difference, p->t, p->t);
    ecc_25519_mul(difference, difference, term);
    ecc_25519_mul(term, p->z, p->z);
    ecc_25519_add(difference, difference, term);
    ecc_25519_mul(term, p->x, p->x);
    ecc_25519_add(difference, difference, term);
    ecc_25519_mul(term, p->y, p->y);
    ecc_25519_sub(difference, difference, term);
    return ecc_25519_is_zero(difference);
}

void ecc_edwards_encode(uint8_t bytes[ECC_25519_SIZE], const ecc_edwards_point *p) {
    ecc_25519_write(bytes, p->y);
    bytes[LAST_BYTE] |= (uint8_t)(p->x[0] << 7);
}

/* y = the low 255 bits of an encoded point, which may be p or more. Returns the top bit, which is
 * the sign of x. */
static uint8_t read_y(ecc_fe25519 y, const uint8_t *bytes) {
    ecc_25519_read(y, bytes);
    y[TOP_WORD] &= 0x7fffffff;
    return bytes[LAST_BYTE] >> 7;
}

/* x is 0 just where y^2 is 1. */
int ecc_edwards_is_canonical_var(const uint8_t bytes[ECC_25519_SIZE]) {
    ecc_fe25519 y, other;
    const uint8_t sign = read_y(y, bytes);
    ecc_25519_constant(other, ECC_25519_MODULUS);
    if (!ecc_words_less(y, other, ECC_25519_WORDS)) {
        return 0;
    }
    ecc_25519_set(other, 1);
    ecc_25519_mul(y, y, y);
    ecc_25519_sub(y, y, other);
    return !sign || !ecc_25519_is_zero(y);
}

/* x^2 = (y^2 - 1) / (d y^2 + 1). The divisor is never 0, since -1 / d is not a square. */
int ecc_edwards_decode_var(ecc_edwards_point *r, const uint8_t bytes[ECC_25519_SIZE]) {
    const uint8_t sign = read_y(r->y, bytes);
    ecc_fe25519 u, v;
    ecc_25519_set(r->z, 1);
    ecc_25519_mul(u, r->y, r->y);
    ecc_25519_constant(v, ECC_25519_D);
    ecc_25519_mul(v, v, u);
    ecc_25519_add(v, v, r->z);
    ecc_25519_sub(u, u, r->z);
    if (!ecc_25519_root_of_ratio_var(r->x, u, v)) {
        return 0;
    }
    ecc_25519_reduce(r->x);
    ecc_25519_negate_if_odd(r->x, (uint8_t)(r->x[0] ^ sign));
    ecc_25519_mul(r->t, r->x, r->y);
    return 1;
}

/* A point of order 1 or 2 has x = 0, and one of order 4 has y = 0, so all of those have t = 0. One
 * of order 8 doubles to y = 0, and so has x^2 + y^2 = 0. */
int ecc_edwards_has_small_order_var(const ecc_edwards_point *p) {
    ecc_fe25519 xx, yy;
    ecc_25519_mul(xx, p->x, p->x);
    ecc_25519_mul(yy, p->y, p->y);
    ecc_25519_add(xx, xx, yy);
    return ecc_25519_is_zero(p->t) || ecc_25519_is_zero(xx);
}

#endif
