/* Writes a scalar as a sum of +-tau^i, in constant time.
 *
 * delta = (tau^m - 1) / (tau - 1) has norm n and sends every point of order n to infinity, so k may
 * be replaced by rho = k - q delta = x + y tau. Each part of q is within 1 of that of k / delta, so
 * the norm of rho is about 4n at most; and q is chosen so that x and y are both odd.
 *
 * A step takes away the one of +-1 that leaves x odd after the division by tau, and turns |rho|
 * into at most (|rho| + 1) / sqrt(2). After order_bits + 7 or more steps, the norm is below 7.
 * After an odd number of them it is odd too, so rho is +-1: the last term.
 *
 * The terms depend on the low bits of x and y alone, so both are kept modulo 2^(32 * words). */
#include "ecc_tau.h"

enum { STEPS_PER_BATCH = 24, LOW_BITS = STEPS_PER_BATCH + 2 };

/* An element x + y tau of Z[tau]. Both parts are in two's complement, modulo 2^(32 * words). */
typedef struct {
    ecc_scalar parts[2];
    unsigned words;
} element;

/* product = a * row, unsigned. Both operands have `words` words, and the product has twice as many.
 * The row is in ROM. */
static void multiply_by_row(ecc_word *product, const ecc_scalar a, const ecc_word *row,
                            unsigned words) {
    ecc_words_set(product, 0, words);
    for (unsigned i = 0; i < words; i++) {
        product[words + i] = ecc_words_mul_add(product + i, a, ecc_rom_word(row + i), words);
    }
}

/* rho = scalar - q delta, with both of its parts odd. In: rho->words is set.
 *
 * For each part of q, the curve's constants have three rows. The first is the size of that part of
 * 1 / delta, as a fraction. The others are what one unit of that part of q adds to x and to y. */
static void reduce(const ecc_curve *curve, element *rho, const ecc_scalar scalar) {
    const unsigned words = rho->words;
    const ecc_word *row = ecc_tau_constants(curve);
    ecc_word product[2 * ECC_SCALAR_WORDS];
    ecc_scalar k, q;
    ecc_words_set(k, 0, words);
    ecc_words_copy(k, scalar, curve->order_words);
    ecc_words_copy(rho->parts[0], k, words);
    ecc_words_set(rho->parts[1], 0, words);
    for (unsigned part = 0; part < 2; part++) {
        multiply_by_row(product, k, row, words);
        row += words;
        /* delta is 1 modulo 2, so this part of rho changes parity with this part of q. */
        ecc_words_set(q, ~(rho->parts[part][0] ^ product[words]) & 1, words);
        (void)ecc_words_add(q, q, product + words, words);
        for (unsigned i = 0; i < 2; i++, row += words) {
            multiply_by_row(product, q, row, words);
            (void)ecc_words_add(rho->parts[i], rho->parts[i], product, words);
        }
    }
}

/* r += a * factor, for a public factor. As a word, a negative one is 2^32 too large, so a << 32 is
 * then taken away. */
static void add_multiple(ecc_word *r, const ecc_word *a, int32_t factor, unsigned words) {
    (void)ecc_words_mul_add(r, a, (ecc_word)factor, words);
    if (factor < 0 && words > 1) {
        (void)ecc_words_sub(r + 1, r + 1, a, words - 1);
    }
}

/* Takes STEPS_PER_BATCH terms off rho, lowest first, and divides it by tau after each. Bit i of the
 * result is set if term i is negative. In and out: the x of rho is odd.
 *
 * With rho = low + 2^LOW_BITS high, the steps run on `low`, which fits in words. `high` is only
 * divided by tau each time, and 2 / tau = mu - tau. */
static ecc_word take_steps(element *rho, int32_t mu) {
    const ecc_word low_mask = ((ecc_word)1 << LOW_BITS) - 1;
    int32_t low[2] = {(int32_t)(rho->parts[0][0] & low_mask),
                      (int32_t)(rho->parts[1][0] & low_mask)};
    int32_t c0 = 1 << (LOW_BITS - STEPS_PER_BATCH), c1 = 0; /* the factor that `high` ends with */
    ecc_word negatives = 0;
    for (unsigned step = 0; step < STEPS_PER_BATCH; step++) {
        /* For the term u, half = (x - u) / 2, and (rho - u) / tau = (y + mu half) - half tau. The
         * new x is odd just if y + half is. */
        const ecc_word is_negative = ecc_opaque(~(ecc_word)((low[0] >> 1) + low[1]) & 1);
        const int32_t half = (low[0] >> 1) + (int32_t)is_negative, old_c0 = c0;
        low[0] = low[1] + mu * half;
        low[1] = -half;
        negatives |= is_negative << step;
        c0 = mu * c0 + 2 * c1;
        c1 = -old_c0;
    }
    element high = *rho;
    /* (c0 + c1 tau) times 1 and times tau, since tau^2 = mu tau - 2. */
    const int32_t factors[2][2] = {{c0, c1}, {-2 * c1, c0 + mu * c1}};
    for (unsigned i = 0; i < 2; i++) {
        ecc_words_shift_right(high.parts[i], LOW_BITS, rho->words);
        for (unsigned word = 0; word < rho->words; word++) {
            rho->parts[i][word] = (ecc_word)(low[i] >> (word ? 31 : 0)); /* its sign, extended */
        }
    }
    for (unsigned i = 0; i < 4; i++) {
        add_multiple(rho->parts[i % 2], high.parts[i / 2], factors[i / 2][i % 2], rho->words);
    }
    return negatives;
}

void ecc_tau_recode(const ecc_curve *curve, ecc_tau_digits digits, const ecc_scalar k) {
    element rho;
    rho.words = ECC_SCALAR_WORDS_FOR((unsigned)curve->order_bits);
    reduce(curve, &rho, k);
    for (unsigned left = ecc_tau_digit_count(curve); left > 0;) {
        ecc_word negatives = take_steps(&rho, curve->family == ECC_FAMILY_KOBLITZ_1 ? 1 : -1);
        for (unsigned i = 0; i < STEPS_PER_BATCH / 4 && left > 0; i++, negatives >>= 4) {
            /* A step never leaves 0, so from the last term, +-1, it takes away the opposite. */
            const ecc_word top = ecc_opaque((negatives >> 3 & 1) ^ (left == 1));
            /* Above the sign, a bit for each lower term that agrees with it (ecc_recode.h). */
            digits[--left] = (uint8_t)(((~negatives & 7) ^ 7 * top) << 1 | top);
        }
    }
}
