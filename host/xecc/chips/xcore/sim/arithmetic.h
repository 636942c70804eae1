/* The operations on words that C has no operator for. */
#ifndef XS1_ARITHMETIC_H
#define XS1_ARITHMETIC_H

#include <stdint.h>

static inline uint32_t mask_of(uint32_t bits) {
    return bits < 32 ? (1U << bits) - 1 : UINT32_MAX;
}

static inline uint32_t sign_extend(uint32_t value, uint32_t bits) {
    if (bits == 0 || bits >= 32) {
        return value;
    }
    const uint32_t sign = 1U << (bits - 1);
    return ((value & mask_of(bits)) ^ sign) - sign;
}

static inline uint32_t shift_right_signed(uint32_t value, uint32_t bits) {
    bits = bits < 32 ? bits : 31;
    return sign_extend(value >> bits, 32 - bits);
}

static inline uint32_t reverse_bytes(uint32_t x) {
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

static inline uint32_t reverse_bits(uint32_t x) {
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    return reverse_bytes((x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f));
}

static inline uint32_t leading_zeros(uint32_t x) {
    uint32_t count = 32;
    for (; x; x >>= 1) {
        count--;
    }
    return count;
}

/* Fields of 2^order bits from `low` and `high` in turn, from the bottom. */
static inline uint64_t zip(uint32_t high, uint32_t low, uint32_t order) {
    const uint32_t width = order < 5 ? 1U << order : 32, mask = mask_of(width);
    uint64_t zipped = 0;
    for (uint32_t at = 0; at < 32; at += width) {
        zipped |= ((uint64_t)(high >> at & mask) << width | (low >> at & mask)) << 2 * at;
    }
    return zipped;
}

static inline uint64_t unzip(uint64_t zipped, uint32_t order) {
    const uint32_t width = order < 5 ? 1U << order : 32, mask = mask_of(width);
    uint64_t apart = 0;
    for (uint32_t at = 0; at < 32; at += width) {
        apart |= ((zipped >> (2 * at + width) & mask) << 32 | (zipped >> 2 * at & mask)) << at;
    }
    return apart;
}

/* Clamps to 32 + extra signed bits. Outside 1 to 31, `extra` changes nothing. */
static inline uint64_t saturate(uint64_t value, uint32_t extra) {
    if (extra < 1 || extra > 31) {
        return value;
    }
    const int64_t most = (INT64_C(1) << (31 + extra)) - 1, x = (int64_t)value;
    return (uint64_t)(x > most ? most : x < -most - 1 ? -most - 1 : x);
}

static inline uint32_t crc_steps(uint32_t state, uint32_t data, uint32_t polynomial, int steps) {
    for (; steps > 0; steps--, data >>= 1) {
        state = (state >> 1 | data << 31) ^ (polynomial & -(state & 1));
    }
    return state;
}

static inline uint32_t crc32_word(uint32_t state, uint32_t data, uint32_t polynomial) {
    if ((state & 0x7fff) || (polynomial & 0xffff)) {
        return crc_steps(state, data, polynomial, 32);
    }
    /* Nothing feeds back, which leaves a carry-less product. With every third bit kept, integer
     * products give it: no column sums to more than 6, so no carry reaches the next kept bit. */
    const uint32_t m0 = 0x49249249, m1 = m0 << 1, m2 = m0 << 2;
    const uint32_t a = state >> 15, a0 = a & m0, a1 = a & m1, a2 = a & m2;
    const uint32_t b = polynomial >> 16, b0 = b & m0, b1 = b & m1, b2 = b & m2;
    return data ^ (((a0 * b0 ^ a1 * b2 ^ a2 * b1) & m0) | ((a0 * b1 ^ a1 * b0 ^ a2 * b2) & m1) |
                   ((a0 * b2 ^ a1 * b1 ^ a2 * b0) & m2));
}

#endif
