/* Modular division by Bernstein and Yang's division steps, with delta starting at 1/2.
 *
 * f and g start as m and a, and end as +-1 and 0. Throughout, d * a = f * scale and
 * e * a = g * scale (mod m), so +-d is the quotient. Numbers are signed, in limbs of 30 bits: each
 * but the last is in [0, 2^30), and the last carries the sign. */
#include "ecc_words.h"

enum { LIMB_BITS = ECC_DIVSTEPS };
#define LIMB_MASK (((uint32_t)1 << LIMB_BITS) - 1)

/* A batch of steps adds at most m/2 to the bound on |d| and |e|, which starts at m. Below 600 bits
 * there are at most 47 batches, so they stay under 2^GROWTH_BITS * m. */
enum { GROWTH_BITS = 5 };
#define LIMBS_FOR(bits) (((bits) + GROWTH_BITS + LIMB_BITS) / LIMB_BITS)
#define MAX_LIMBS LIMBS_FOR(32 * ECC_MAX_WORDS)

static void to_limbs(int32_t *limbs, unsigned count, const ecc_word *a, unsigned n) {
    for (unsigned i = 0; i < count; i++) {
        limbs[i] = (int32_t)(ecc_words_at(a, n, LIMB_BITS * i) & LIMB_MASK);
    }
}

/* The low 30 bits as a number in [-2^29, 2^29). */
static int32_t centred(uint32_t value) {
    return (int32_t)(value << 2) >> 2;
}

/* r = (u * x + v * y) / 2^30, which is exact. r may be x or y. */
static void combine(int32_t *r, const int32_t *x, const int32_t *y, const int32_t *row,
                    unsigned count) {
    const int32_t u = row[0], v = row[1];
    int64_t sum = ((int64_t)u * x[0] + (int64_t)v * y[0]) >> LIMB_BITS;
    for (const int32_t *last = x + count - 1; x != last; sum >>= LIMB_BITS) {
        sum += (int64_t)u * *++x;
        sum += (int64_t)v * *++y;
        *r++ = (int32_t)((uint32_t)sum & LIMB_MASK);
    }
    *r = (int32_t)sum;
}

/* The same modulo m: the multiple w of m that makes the division exact is added first. */
static void combine_mod(int32_t *r, const int32_t *x, const int32_t *y, const int32_t *row,
                        unsigned count, const int32_t *m, uint32_t m_inverse) {
    const int32_t u = row[0], v = row[1];
    int64_t sum = (int64_t)u * x[0] + (int64_t)v * y[0];
    const int32_t w = centred((uint32_t)sum * m_inverse);
    sum = (sum + (int64_t)w * m[0]) >> LIMB_BITS;
    for (const int32_t *last = x + count - 1; x != last; sum >>= LIMB_BITS) {
        sum += (int64_t)u * *++x;
        sum += (int64_t)v * *++y;
        sum += (int64_t)w * *++m;
        *r++ = (int32_t)((uint32_t)sum & LIMB_MASK);
    }
    *r = (int32_t)sum;
}

/* r = sign * d mod m. In: |d| < 2^GROWTH_BITS * m. */
static void normalise(ecc_word *r, int32_t sign, const int32_t *d, const int32_t *m_limbs,
                      unsigned count, const ecc_word *m, unsigned n) {
    ecc_word positive[ECC_MAX_WORDS + 3], multiple[ECC_MAX_WORDS + 1], less[ECC_MAX_WORDS + 1];
    ecc_words_set(positive, 0, n + 3);
    int64_t sum = 0;
    for (unsigned i = 0; i <= count; i++, sum >>= LIMB_BITS) {
        sum += i < count ? (int64_t)sign * d[i] + ((int64_t)m_limbs[i] << GROWTH_BITS) : 0;
        const unsigned word = LIMB_BITS * i / 32, shift = LIMB_BITS * i % 32;
        positive[word] |= ((uint32_t)sum & LIMB_MASK) << shift;
        positive[word + 1] |= ((uint32_t)sum & LIMB_MASK) >> 1 >> (31 - shift);
    }
    for (ecc_word factor = 1 << GROWTH_BITS; factor; factor >>= 1) {
        ecc_words_set(multiple, 0, n);
        multiple[n] = ecc_words_mul_add(multiple, m, factor, n);
        ecc_words_copy_if(positive, less, 1 - ecc_words_sub(less, positive, multiple, n + 1), n + 1);
    }
    ecc_words_copy(r, positive, n);
}

void ecc_mod_divide(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                    ecc_word m_inverse, unsigned bits) {
    const unsigned n = (bits + 31) / 32, count = LIMBS_FOR(bits);
    int32_t m_limbs[MAX_LIMBS], storage[2][4][MAX_LIMBS];
    enum { F, G, D, E };
    to_limbs(m_limbs, count, m, n);
    to_limbs(storage[0][F], count, m, n);
    to_limbs(storage[0][G], count, a, n);
    to_limbs(storage[0][D], count, m, 0);
    to_limbs(storage[0][E], count, scale, n);

    /* Enough for any a in [0, m], by the convex-hull bound of github.com/sipa/safegcd-bounds. */
    const uint32_t steps = (UINT32_C(45907) * bits + 26313) / 19929;
    int32_t zeta = -1, matrix[4];
    unsigned now = 0;
    for (uint32_t done = 0; done < steps; done += ECC_DIVSTEPS, now ^= 1) {
        int32_t(*old)[MAX_LIMBS] = storage[now], (*next)[MAX_LIMBS] = storage[now ^ 1];
        zeta = ecc_divsteps(zeta, (uint32_t)old[F][0], (uint32_t)old[G][0], matrix);
        for (size_t row = 0; row < 2; row++) {
            combine(next[F + row], old[F], old[G], matrix + 2 * row, count);
            combine_mod(next[D + row], old[D], old[E], matrix + 2 * row, count, m_limbs, m_inverse);
        }
    }
    /* If a is 0, f is still m, but d is 0. */
    normalise(r, centred((uint32_t)storage[now][F][0]), storage[now][D], m_limbs, count, m, n);
}
