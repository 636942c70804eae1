/* ecc_arch.h for any processor without a folder of its own. */
#include "ecc_arch.h"

#if !ECC_XCORE

ecc_word ecc_declassify(ecc_word value) {
    return value;
}

ecc_word ecc_words_add(ecc_word *r, const ecc_word *a, const ecc_word *b, unsigned n) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < n; i++) {
        sum = (sum >> 32) + a[i] + b[i];
        r[i] = (ecc_word)sum;
    }
    return (ecc_word)(sum >> 32);
}

ecc_word ecc_words_sub(ecc_word *r, const ecc_word *a, const ecc_word *b, unsigned n) {
    uint64_t difference = 0;
    for (unsigned i = 0; i < n; i++) {
        difference = (uint64_t)a[i] - b[i] - (difference >> 63);
        r[i] = (ecc_word)difference;
    }
    return (ecc_word)(difference >> 63);
}

ecc_word ecc_words_mul_add(ecc_word *r, const ecc_word *a, ecc_word factor, unsigned n) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < n; i++) {
        sum = (sum >> 32) + r[i] + (uint64_t)a[i] * factor;
        r[i] = (ecc_word)sum;
    }
    return (ecc_word)(sum >> 32);
}

void ecc_words_copy_if(ecc_word *r, const ecc_word *a, ecc_word bit, unsigned n) {
    const ecc_word mask = ecc_opaque(0 - bit);
    for (unsigned i = 0; i < n; i++) {
        r[i] = (r[i] & ~mask) | (a[i] & mask);
    }
}

ecc_word ecc_word_equal(ecc_word a, ecc_word b) {
    return ecc_opaque((ecc_word)(((uint64_t)(a ^ b) - 1) >> 63));
}

int32_t ecc_divsteps(int32_t zeta, uint32_t f, uint32_t g, int32_t matrix[4]) {
    uint32_t z = (uint32_t)zeta, u = 1, v = 0, q = 0, r = 1;
    for (int step = 0; step < ECC_DIVSTEPS; step++) {
        /* An odd g gains f, or, if delta > 0, loses f and hands its old value over to f. */
        const uint32_t odd = ecc_opaque(g & 1), swap = ecc_opaque(odd & z >> 31);
        const uint32_t sign = odd - 2 * swap;
        g += sign * f;
        q += sign * u;
        r += sign * v;
        f += swap * g;
        u = 2 * (u + swap * q);
        v = 2 * (v + swap * r);
        g >>= 1;
        z = (z ^ (0 - swap)) - 1;
    }
    matrix[0] = (int32_t)u;
    matrix[1] = (int32_t)v;
    matrix[2] = (int32_t)q;
    matrix[3] = (int32_t)r;
    return (int32_t)z;
}

void ecc_limbs_transform_mod(ecc_limb_row *rows, unsigned count, const int32_t matrix[6]) {
    const uint32_t mask = ((uint32_t)1 << ECC_DIVSTEPS) - 1;
    int64_t x = 0, y = 0;
    for (unsigned i = 1; i <= count; i++, x >>= ECC_DIVSTEPS, y >>= ECC_DIVSTEPS) {
        const int64_t old_x = rows[i].x, old_y = rows[i].y, m = rows[i].m;
        x += matrix[0] * old_x + matrix[1] * old_y + matrix[4] * m;
        y += matrix[2] * old_x + matrix[3] * old_y + matrix[5] * m;
        rows[i - 1].x = (int32_t)((uint32_t)x & mask);
        rows[i - 1].y = (int32_t)((uint32_t)y & mask);
    }
    rows[count].x = (int32_t)x;
    rows[count].y = (int32_t)y;
}

void ecc_limbs_transform(ecc_limb_row *rows, unsigned count, const int32_t matrix[4]) {
    const int32_t padded[6] = {matrix[0], matrix[1], matrix[2], matrix[3], 0, 0};
    ecc_limbs_transform_mod(rows, count, padded);
}

void ecc_wipe_registers(void) {}

ECC_WIPED void ecc_wipe_stack(size_t words) {
    ecc_word area[words];
    memset(area, 0, sizeof area);
    __asm__ volatile("" : : "r"(area) : "memory");
}

#endif
