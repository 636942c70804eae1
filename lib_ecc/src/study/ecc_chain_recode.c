/* From a scalar to the groups of a chain. Each method first leaves one byte for each operation. */
#include "ecc_chain.h"

#if ECC_CONF_STUDY
#include "ecc_double_add.h"

/* Adds one run of that group, with its digit, to the end of the chain. In: the chain has room. */
static void append(ecc_study_chain *chain, unsigned group, unsigned digit) {
    chain->groups[chain->runs] = (uint8_t)group;
    chain->digits[chain->runs++] = (uint8_t)digit;
}

/* Returns the smaller of the two. */
static unsigned at_most(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* The operations are in chain->digits, and pick the groups. */
static void group_by_pattern_var(ecc_study_chain *chain, unsigned first, unsigned count,
                                 unsigned size) {
    for (unsigned i = 0; i < count;) {
        unsigned pattern = 1;
        for (const unsigned end = at_most(i + size, count); i < end; i++) {
            pattern = 2 * pattern + chain->digits[i];
        }
        append(chain, first + pattern, 0);
    }
}

/* The scalar is the larger of k and n - k, plus n or 2n to put its leading one at order_bits. Its
 * leading parts are then below n, but for the whole and maybe the one before, which are in
 * (n, 3n/2) or (5n/2, 3n) if they are above n at all. None is 0 or 2 mod n, so an addition that
 * meets equal or opposite points is always one whose result is dropped. */
static void recode_always(const ecc_curve *curve, ecc_study_chain *chain, const ecc_scalar given,
                          unsigned size) {
    ecc_scalar n, k;
    ecc_scalar_order(curve, n);
    (void)ecc_words_sub(k, n, given, ECC_SCALAR_WORDS);
    chain->negate = (uint8_t)ecc_words_less(given, k, ECC_SCALAR_WORDS);
    ecc_words_copy_if(k, given, 1U - chain->negate, ECC_SCALAR_WORDS);
    ecc_scalar_pad(curve, k);
    for (unsigned left = 2U * curve->order_bits; left > 0;) {
        unsigned pattern = 1, digit = 0, additions = 0;
        for (unsigned taken = at_most(size, left); taken > 0; taken--) {
            const unsigned is_addition = --left % 2 == 0;
            pattern = 2 * pattern + is_addition;
            if (is_addition) {
                digit |= (unsigned)ecc_words_bit(k, left / 2) << additions++;
            }
        }
        append(chain, ECC_GROUPS_ALWAYS + pattern, digit);
    }
}

/* In both co-Z methods U > V > 0 and U + V <= k < n, so no addition is exceptional. */

/* Appends a Euclidean chain to k, which has n words, in groups of up to `size` steps. Bit j of a
 * group's digit is its step j. The digits overwrite the steps from behind, as they are fewer. */
static void recode_euclid_var(ecc_study_chain *chain, const ecc_scalar k, unsigned n,
                              unsigned size) {
    const unsigned count = ecc_euclid_search_var(chain->digits, k, n);
    for (unsigned i = 0; i < count; i += size) {
        const unsigned taken = at_most(size, count - i);
        unsigned digit = 0;
        for (unsigned j = taken; j-- > 0;) {
            digit = 2 * digit + chain->digits[i + j];
        }
        append(chain, ECC_GROUPS_EUCLID + taken, digit);
    }
}

/* The two leading digits are 1 and 0, and stand for the doubling that starts the chain. */
static unsigned fibonacci_steps_var(ecc_study_chain *chain, const ecc_scalar k, unsigned n) {
    ecc_scalar unused;
    const unsigned digits = ecc_zeckendorf_var(chain->groups, unused, k, n);
    unsigned count = 0;
    for (unsigned i = 2; i < digits; i++) {
        if (chain->groups[i]) {
            chain->digits[count++] = 1;
        }
        chain->digits[count++] = 0;
    }
    return count;
}

/* Every group is the same program. Alone, it is a step of either kind. In twos, it is such a step
 * or a dummy, and then a Fibonacci step. In threes, a Fibonacci step or a dummy follows. */
static void group_balanced_var(ecc_study_chain *chain, unsigned count, unsigned size) {
    const uint8_t *is_add = chain->digits;
    for (unsigned i = 0; i < count;) {
        unsigned digit = is_add[i++];
        if (size > 1) {
            const unsigned has_first = i < count && !is_add[i];
            digit = has_first | digit << 1;
            i += has_first;
        }
        if (size > 2 && i < count && !is_add[i]) {
            digit |= 4;
            i++;
        }
        append(chain, ECC_GROUPS_BALANCED + size, digit);
    }
}

void ecc_chain_recode(const ecc_curve *curve, ecc_study_chain *chain, const ecc_scalar k,
                      ecc_study_method method, unsigned size) {
    const unsigned n = ECC_SCALAR_WORDS_FOR((unsigned)curve->order_bits);
    chain->curve = curve->number;
    chain->runs = chain->negate = chain->starts_doubled = 0;
    if (method == ECC_DOUBLE_ADD_ALWAYS) {
        recode_always(curve, chain, k, size);
    } else if (method == ECC_DOUBLE_ADD_VAR) {
        group_by_pattern_var(chain, ECC_GROUPS_DOUBLE_ADD,
                             ecc_double_add_steps_var(chain->digits, k), size);
    } else if (ecc_words_length_var(k, n) > 1) {
        chain->starts_doubled = 1;
        if (method == ECC_EUCLID_CHAIN_VAR) {
            recode_euclid_var(chain, k, n, size);
        } else if (method == ECC_FIBONACCI_VAR) {
            group_by_pattern_var(chain, ECC_GROUPS_FIBONACCI, fibonacci_steps_var(chain, k, n),
                                 size);
        } else {
            group_balanced_var(chain, fibonacci_steps_var(chain, k, n), size);
        }
    }
}

#endif
