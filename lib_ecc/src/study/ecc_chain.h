/* The four methods of Byrne et al. Each turns the scalar into a chain of point operations, which is
 * cut into groups. A group is one program (codegen/formulas/groups.py), and is run once. */
#ifndef ECC_CHAIN_H
#define ECC_CHAIN_H

#include "ecc_protocol.h"

#if ECC_CONF_STUDY
#include "ecc_study.h"
#include "generated/ecc_groups.h"

/* Double-and-add, double-and-add-always and Fibonacci-and-add have two operations each. Their
 * groups are numbered by a leading 1 and then a bit for each operation, which is set for the
 * second: an addition, or an add step. The others' groups are numbered by their size.
 * Returns NULL for a group that the curve does not have. */
const ecc_step *ecc_group_steps(const ecc_curve *curve, unsigned group);

/* Recodes k into a chain, whose groups have up to `size` point operations each. In: k is in [1, n -
 * 1], 1 <= size <= 3, and the method suits the curve. */
void ecc_chain_recode(const ecc_curve *curve, ecc_study_chain *chain, const ecc_scalar k,
                      ecc_study_method method, unsigned size);

/* The next three functions are in ecc_addition_chains.c. Their numbers have n words, with a bit to
 * spare, and k >= 1. */

/* Writes the Zeckendorf digits of k from the leading one down, and returns their count. `shifted`
 * gets the number with each digit one place lower, which is within 1 of k / phi. */
unsigned ecc_zeckendorf_var(uint8_t *digits, ecc_word *shifted, const ecc_word *k, unsigned n);

/* Writes the steps that lead from (2, 1) to (k, g): 1 for a small step, and 0 for a big one.
 * Returns their count, or more than `limit` if there are too many or k and g have a common factor.
 * In: 0 < g < k. */
unsigned ecc_euclid_steps_var(uint8_t *steps, unsigned limit, const ecc_word *k, const ecc_word *g,
                              unsigned n);

/* Writes the steps to k for the first g from k / phi upward whose chain is short, and returns their
 * count. In: k >= 2. */
unsigned ecc_euclid_search_var(uint8_t steps[ECC_STUDY_MAX_STEPS], const ecc_word *k, unsigned n);

/* Checks the arguments of ecc_study_follow(), and sets ECC_GROUP_REGISTERS registers to the start
 * of the chain. Next, the caller runs each of the chain's groups with its digit. */
ecc_status ecc_chain_prepare(ecc_job *job, ecc_word *registers, ecc_curve_id curve,
                             const uint8_t *result, size_t result_size,
                             const ecc_study_chain *chain, const uint8_t *point, size_t point_size);

/* Takes the product from the registers, makes it affine, and writes it. In: every group has run. */
ecc_status ecc_chain_finish(ecc_job *job, ecc_word *registers, uint8_t *result,
                            const ecc_study_chain *chain);

#endif

#endif
