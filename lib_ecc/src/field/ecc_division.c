/* The division of ecc_division.h for integers, with delta starting at 1/2 (Bernstein and Yang,
 * 2019; the limbs and bounds are those of libsecp256k1's notes on it).
 *
 * f and g start as m and a, and end as +-1 and 0. Throughout, d * a = f * scale and
 * e * a = g * scale (mod m), so +-d is the quotient. */
#include "ecc_division.h"

enum { LIMB_BITS = ECC_DIVSTEPS };
#define LIMB_MASK (((uint32_t)1 << LIMB_BITS) - 1)

/* Cuts the n words of a into `count` limbs of 30 bits, lowest first. Each goes to the member at
 * `offset` in one row, from `row` up. Limbs above the end of a are 0. */
static void cut_into_limbs(ecc_limb_row *row, size_t offset, unsigned count, const ecc_word *a,
                           unsigned n) {
    const ecc_word *end = a + n;
    ecc_word held = 0; /* its low `have` bits are the next */
    for (unsigned have = 0; count > 0; count--, row++) {
        ecc_word bits = held;
        held = 0;
        if (have < LIMB_BITS && a != end) {
            bits |= *a << have;
            held = *a++ >> (LIMB_BITS - have);
            have += 32;
        }
        *(int32_t *)((char *)row + offset) = (int32_t)(bits & LIMB_MASK);
        have -= LIMB_BITS; /* always even, so a limb empties `held` unless a word refills it */
    }
}

void ecc_division_begin(ecc_division *division, const ecc_word *scale, const ecc_word *a,
                        const ecc_word *m, ecc_word m_inverse, unsigned bits) {
    const unsigned n = (bits + 31) / 32, count = ECC_LIMBS_FOR(bits);
    ecc_limb_row *fg = division->fg + 1, *de = division->de + 1;
    xassert(count > 0 && count < sizeof division->fg / sizeof *fg);
    cut_into_limbs(fg, offsetof(ecc_limb_row, x), count, m, n);
    cut_into_limbs(fg, offsetof(ecc_limb_row, y), count, a, n);
    cut_into_limbs(de, offsetof(ecc_limb_row, y), count, scale, n);
    for (unsigned i = 0; i < count; i++) {
        de[i].x = 0;
        de[i].m = fg[i].x;
    }
    /* Enough for any a in [0, m], by the convex-hull bound of github.com/sipa/safegcd-bounds. */
    const uint32_t steps = (UINT32_C(45907) * bits + 26313) / 19929;
    division->batches = (unsigned)((steps + ECC_DIVSTEPS - 1) / ECC_DIVSTEPS);
    division->count = count;
    division->m_inverse = m_inverse;
}

/* To u * d + v * e it adds a multiple of m: one that first makes up for a negative d or e, which
 * brings the sum within 2^30 m of 0, and then takes away less than 2^30 m to clear its low bits. */
void ecc_division_apply_to_de(ecc_division *division, const int32_t matrix[4]) {
    const ecc_limb_row *low = division->de + 1, *high = division->de + division->count;
    const uint32_t d_is_negative = ecc_opaque((uint32_t)high->x >> 31);
    const uint32_t e_is_negative = ecc_opaque((uint32_t)high->y >> 31);
    int32_t multiples[2];
    for (size_t row = 0; row < 2; row++) {
        const uint32_t u = (uint32_t)matrix[2 * row], v = (uint32_t)matrix[2 * row + 1];
        const uint32_t made_up = u * d_is_negative + v * e_is_negative;
        const uint32_t exact = (u * (uint32_t)low->x + v * (uint32_t)low->y) * division->m_inverse;
        multiples[row] = (int32_t)(made_up - ((made_up - exact) & LIMB_MASK));
    }
    ecc_limbs_transform_mod(division->de, division->count, matrix, multiples);
}

/* r = +-d mod m. Bit 1 of f tells -1 from 1. If a is 0, f is still m, but d is 0. */
void ecc_division_end(const ecc_division *division, ecc_word *r, const ecc_word *m, unsigned bits) {
    const unsigned n = (bits + 31) / 32;
    const int32_t sign = 1 - (int32_t)ecc_opaque((uint32_t)division->fg[1].x & 2);
    ecc_word positive[ECC_MAX_WORDS + 3], multiple[ECC_MAX_WORDS + 1];
    ecc_words_set(positive, 0, n + 3);
    /* +-d + 2m is in (0, 4m). Taking away 2m and then m, where they go, leaves it in [0, m). */
    int64_t sum = 0;
    for (unsigned i = 0; i <= division->count; i++, sum >>= LIMB_BITS) {
        if (i < division->count) {
            const ecc_limb_row *row = division->de + 1 + i;
            sum += ecc_signed_product(sign, row->x) + (int64_t)(2 * (uint32_t)row->m);
        }
        const unsigned word = LIMB_BITS * i / 32, shift = LIMB_BITS * i % 32;
        positive[word] |= ((uint32_t)sum & LIMB_MASK) << shift;
        positive[word + 1] |= ((uint32_t)sum & LIMB_MASK) >> 1 >> (31 - shift);
    }
    multiple[n] = ecc_words_add(multiple, m, m, n);
    ecc_words_copy_if(positive, multiple, 1 - ecc_words_sub(multiple, positive, multiple, n + 1),
                      n + 1);
    ecc_mod_reduce_once(positive, positive[n], m, n);
    ecc_words_copy(r, positive, n);
}

void ecc_mod_divide(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                    ecc_word m_inverse, unsigned bits) {
    ecc_division division;
    int32_t zeta = -1, matrix[4];
    ecc_division_begin(&division, scale, a, m, m_inverse, bits);
    for (unsigned left = division.batches; left > 0; left--) {
        zeta = ecc_divsteps(zeta, (uint32_t)division.fg[1].x, (uint32_t)division.fg[1].y, matrix);
        ecc_division_apply_to_fg(&division, matrix, left);
        ecc_division_apply_to_de(&division, matrix);
    }
    ecc_division_end(&division, r, m, bits);
}

/* Takes one batch of steps on the lowest limbs of f and g, sets the batch's matrix, and returns the
 * new zeta, as ecc_divsteps() does. It takes each run of steps that only halve g at once, so its
 * time depends on the numbers. */
static int32_t divsteps_var(int32_t zeta, uint32_t f, uint32_t g, int32_t matrix[4]) {
    uint32_t u = 1, v = 0, q = 0, r = 1, stop = (uint32_t)1 << ECC_DIVSTEPS;
    for (;;) {
        const int zeros = __builtin_ctzl(g | stop);
        g >>= zeros;
        u <<= zeros;
        v <<= zeros;
        zeta -= zeros;
        stop >>= zeros;
        if (stop == 1) {
            break;
        }
        if (zeta < 0) {
            /* (f, g) becomes (g, g - f), and the two rows of the matrix change likewise. */
            zeta = ~zeta;
            g -= f;
            f += g;
            q -= u;
            u += q;
            r -= v;
            v += r;
        } else {
            g += f;
            q += u;
            r += v;
        }
    }
    matrix[0] = (int32_t)u;
    matrix[1] = (int32_t)v;
    matrix[2] = (int32_t)q;
    matrix[3] = (int32_t)r;
    return zeta;
}

void ecc_mod_divide_var(ecc_word *r, const ecc_word *scale, const ecc_word *a, const ecc_word *m,
                        ecc_word m_inverse, unsigned bits) {
    ecc_division division;
    int32_t zeta = -1, matrix[4];
    ecc_division_begin(&division, scale, a, m, m_inverse, bits);
    for (unsigned left = division.batches; left > 0; left--) {
        /* Once all that matters of g is 0, the remaining steps would change neither f nor d. */
        unsigned limb = ecc_division_live_limbs(division.count, left);
        while (limb > 0 && division.fg[limb].y == 0) {
            limb--;
        }
        if (limb == 0) {
            break;
        }
        /* A port's own steps are faster than any that C compiles to. */
        const uint32_t f = (uint32_t)division.fg[1].x, g = (uint32_t)division.fg[1].y;
        zeta = ECC_HAS_OWN_DIVISION ? ecc_divsteps(zeta, f, g, matrix)
                                    : divsteps_var(zeta, f, g, matrix);
        ecc_division_apply_to_fg(&division, matrix, left);
        ecc_division_apply_to_de(&division, matrix);
    }
    ecc_division_end(&division, r, m, bits);
}
