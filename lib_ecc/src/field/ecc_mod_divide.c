/* Modular division by Bernstein and Yang's division steps, with delta starting at 1/2.
 *
 * f and g start as m and a, and end as +-1 and 0. Throughout, d * a = f * scale and
 * e * a = g * scale (mod m), so +-d is the quotient. */
#include "ecc_words.h"

enum { LIMB_BITS = ECC_DIVSTEPS };
#define LIMB_MASK (((uint32_t)1 << LIMB_BITS) - 1)

/* d and e stay in (-2m, m). */
enum { GROWTH_BITS = 1 };
#define LIMBS_FOR(bits) (((bits) + GROWTH_BITS + LIMB_BITS) / LIMB_BITS)
#define MAX_LIMBS LIMBS_FOR(32 * ECC_MAX_WORDS)

static int32_t limb_of(const ecc_word *a, unsigned n, unsigned index) {
    return (int32_t)(ecc_words_at(a, n, LIMB_BITS * index) & LIMB_MASK);
}

/* The multiple of m to add to u * d + v * e: one that first makes up for a negative d or e, which
 * brings the sum within 2^30 m of 0, and then takes away less than 2^30 m to clear its low bits. */
static int32_t multiple_for(const int32_t *row, const ecc_limb_row *de, unsigned count,
                            uint32_t m_inverse) {
    const uint32_t u = (uint32_t)row[0], v = (uint32_t)row[1];
    const uint32_t made_up =
        u * ecc_opaque((uint32_t)de[count].x >> 31) + v * ecc_opaque((uint32_t)de[count].y >> 31);
    const uint32_t exact = (u * (uint32_t)de[1].x + v * (uint32_t)de[1].y) * m_inverse;
    return (int32_t)(made_up - ((made_up - exact) & LIMB_MASK));
}

/* r = sign * d mod m. In: |d| < 2^GROWTH_BITS * m. */
static void normalise(ecc_word *r, int32_t sign, const ecc_limb_row *d, unsigned count,
                      const ecc_word *m, unsigned n) {
    ecc_word positive[ECC_MAX_WORDS + 3], multiple[ECC_MAX_WORDS + 1];
    ecc_words_set(positive, 0, n + 3);
    int64_t sum = 0;
    for (unsigned i = 0; i <= count; i++, sum >>= LIMB_BITS) {
        if (i < count) {
            sum += ecc_signed_product(sign, d[i].x) + (int64_t)d[i].m * (1 << GROWTH_BITS);
        }
        const unsigned word = LIMB_BITS * i / 32, shift = LIMB_BITS * i % 32;
        positive[word] |= ((uint32_t)sum & LIMB_MASK) << shift;
        positive[word + 1] |= ((uint32_t)sum & LIMB_MASK) >> 1 >> (31 - shift);
    }
    for (ecc_word factor = 1 << GROWTH_BITS; factor; factor >>= 1) {
        ecc_words_set(multiple, 0, n);
        multiple[n] = ecc_words_mul_add(multiple, m, factor, n);
        const ecc_word borrow = ecc_words_sub(multiple, positive, multiple, n + 1);
        ecc_words_copy_if(positive, multiple, 1 - borrow, n + 1);
    }
    ecc_words_copy(r, positive, n);
}

void ecc_mod_divide(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                    ecc_word m_inverse, unsigned bits) {
    const unsigned n = (bits + 31) / 32, count = LIMBS_FOR(bits);
    ecc_limb_row fg[1 + MAX_LIMBS], de[1 + MAX_LIMBS];
    xassert(count > 0 && count <= MAX_LIMBS);
    for (unsigned i = 0; i < count; i++) {
        const int32_t m_limb = limb_of(m, n, i);
        fg[1 + i] = (ecc_limb_row){m_limb, limb_of(a, n, i), 0};
        de[1 + i] = (ecc_limb_row){0, limb_of(scale, n, i), m_limb};
    }

    /* Enough for any a in [0, m], by the convex-hull bound of github.com/sipa/safegcd-bounds. */
    const uint32_t steps = (UINT32_C(45907) * bits + 26313) / 19929;
    int32_t zeta = -1, matrix[6];
    for (unsigned left = (unsigned)((steps + ECC_DIVSTEPS - 1) / ECC_DIVSTEPS); left > 0; left--) {
        zeta = ecc_divsteps(zeta, (uint32_t)fg[1].x, (uint32_t)fg[1].y, matrix);
        /* Each batch uses up one limb of f and g, and in the end only the lowest is read. */
        ecc_limbs_transform(fg, left < count ? left + 1 : count, matrix);
        matrix[4] = multiple_for(matrix, de, count, m_inverse);
        matrix[5] = multiple_for(matrix + 2, de, count, m_inverse);
        ecc_limbs_transform_mod(de, count, matrix);
    }
    /* Bit 1 of f tells -1 from 1. If a is 0, f is still m, but d is 0. */
    normalise(r, 1 - (int32_t)ecc_opaque((uint32_t)fg[1].x & 2), de + 1, count, m, n);
}
