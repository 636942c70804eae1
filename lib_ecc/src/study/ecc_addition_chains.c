/* Zeckendorf's representation and Euclidean addition chains. All of it depends on the scalar. */
#include "ecc_chain.h"

#if ECC_CONF_STUDY

/* The sign of a - b. */
static int compare_var(const ecc_word *a, const ecc_word *b, unsigned n) {
    xassert(n <= ECC_SCALAR_WORDS);
    while (n-- > 0) {
        if (a[n] != b[n]) {
            return a[n] < b[n] ? -1 : 1;
        }
    }
    return 0;
}

/* Exchanges two pointers, so that their numbers change roles without being copied. */
static void swap(ecc_word **a, ecc_word **b) {
    ecc_word *first = *a;
    *a = *b;
    *b = first;
}

unsigned ecc_zeckendorf_var(uint8_t *digits, ecc_word *shifted, const ecc_word *k, unsigned n) {
    ecc_scalar left, pair[2];
    ecc_word *low = pair[0], *high = pair[1]; /* two Fibonacci numbers in a row */
    unsigned count = 0;
    ecc_words_set(low, 1, n);
    ecc_words_set(high, 1, n);
    for (; compare_var(high, k, n) <= 0; count++) {
        (void)ecc_words_add(low, low, high, n);
        swap(&low, &high);
    }
    ecc_words_copy(left, k, n);
    ecc_words_set(shifted, 0, n);
    for (unsigned i = 0; i < count; i++) {
        (void)ecc_words_sub(high, high, low, n);
        swap(&low, &high);
        digits[i] = compare_var(high, left, n) <= 0;
        if (digits[i]) {
            (void)ecc_words_sub(left, left, high, n);
            (void)ecc_words_add(shifted, shifted, low, n);
        }
    }
    return count;
}

unsigned ecc_euclid_steps_var(uint8_t *steps, unsigned limit, const ecc_word *k, const ecc_word *g,
                              unsigned n) {
    ecc_scalar pair[2];
    ecc_word *larger = pair[0], *smaller = pair[1];
    unsigned count = 0;
    ecc_words_copy(larger, k, n);
    ecc_words_copy(smaller, g, n);
    for (;; count++) { /* Euclid's algorithm meets the steps last first */
        n -= n > 1 && larger[n - 1] == 0;
        (void)ecc_words_sub(larger, larger, smaller, n);
        const int order = compare_var(larger, smaller, n);
        if (order == 0 && ecc_words_length_var(smaller, n) == 1) {
            break;
        }
        if (order == 0 || count == limit) {
            return limit + 1;
        }
        steps[limit - 1 - count] = order > 0;
        if (order < 0) {
            swap(&larger, &smaller);
        }
    }
    memmove(steps, steps + limit - count, count);
    return count;
}

/* The paper asks for two steps a bit. Such chains get rarer as k grows, so the limit rises as the
 * search goes on. For a k up to ECC_STUDY_MAX_STEPS, g = k - 1 ends it at the latest. For a larger
 * k nothing proves that it ends, but a good share of all g are within the highest limit. */
unsigned ecc_euclid_search_var(uint8_t steps[ECC_STUDY_MAX_STEPS], const ecc_word *k, unsigned n) {
    enum { TRIES_FOR_EACH_LIMIT = 16 };
    ecc_scalar first, g, one;
    (void)ecc_zeckendorf_var(steps, first, k, n);
    ecc_words_copy(g, first, n);
    ecc_words_set(one, 1, n);
    unsigned limit = 2 * ecc_words_length_var(k, n);
    for (unsigned tries = 1;; tries++) {
        const unsigned count = ecc_euclid_steps_var(steps, limit, k, g, n);
        if (count <= limit) {
            return count;
        }
        limit += tries % TRIES_FOR_EACH_LIMIT == 0 && limit < ECC_STUDY_MAX_STEPS;
        (void)ecc_words_add(g, g, one, n);
        if (compare_var(g, k, n) == 0) {
            ecc_words_copy(g, first, n);
        }
    }
}

#endif
