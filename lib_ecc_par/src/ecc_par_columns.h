/* A product whose Comba columns several cores share (Albahri, chapters 4 and 6).
 *
 * Each core sums some ranges of columns into a buffer, every range with an accumulator of its own.
 * One core then merges their carries as it reduces. `op` is ECC_OP_MUL, or in GF(p) ECC_OP_SQR,
 * which ignores b. A result may be an operand. */
#ifndef ECC_PAR_COLUMNS_H
#define ECC_PAR_COLUMNS_H

#include "ecc_par_team.h"

/* A buffer has room for this many elements: the product, and as much again for carries. */
enum { ECC_PAR_BUFFER_ELEMENTS = 4 };

/* A binary square has no columns to speak of. */
static inline int ecc_par_can_share(const ecc_field *field, unsigned op) {
    return op == ECC_OP_MUL || (op == ECC_OP_SQR && !ecc_field_is_binary(field));
}

/* Opens a team in which all the cores share every product. In: 2 <= cores <= the maximum. */
void ecc_par_columns_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                          ecc_word *buffer, unsigned cores);

/* Share `index` of `count`, and the merging of them all, in portable C. */
void ecc_par_comba_share(const ecc_field *field, unsigned op, ecc_word *buffer, const ecc_fe a,
                         const ecc_fe b, unsigned index, unsigned count);
void ecc_par_comba_merge(const ecc_field *field, ecc_fe r, ecc_word *buffer, unsigned count);

/* Of the 2n columns of a product, the first of share `index`; or 2n if index is `count`. */
unsigned ecc_par_first_column(unsigned n, unsigned index, unsigned count);

/* One product in such a team, by the portable C. */
void ecc_par_comba_lead(const ecc_par_member *member, unsigned op, ecc_fe r, const ecc_fe a,
                        const ecc_fe b);
void ecc_par_comba_help(const ecc_par_member *member, unsigned op, const ecc_fe a, const ecc_fe b);

/* The same four by the field's kernels, where it has them. Scripts call those directly, so only the
 * study uses these, and has the first two. */
#if ECC_HAS_SCRIPTS

void ecc_par_sum_share(const ecc_field *field, unsigned op, ecc_word *buffer, const ecc_fe a,
                       const ecc_fe b, unsigned index, unsigned count);
void ecc_par_merge_shares(const ecc_field *field, ecc_fe r, ecc_word *buffer, unsigned count);

void ecc_par_call(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_par_member *member,
                  const void *kernel);
void ecc_par_call_for_lead(ecc_word *r, const ecc_word *a, const ecc_word *b,
                           const ecc_par_member *member, const void *kernel);

#define ecc_par_lead_product(member, op, r, a, b)                                                  \
    ecc_par_call(r, a, b, member, (member)->kernels[(op) - ECC_OP_MUL])
#define ecc_par_help_product(member, op, a, b)                                                     \
    ecc_par_call_for_lead((member)->products, a, b, member, (member)->kernels[(op) - ECC_OP_MUL])

#else
#define ecc_par_sum_share ecc_par_comba_share
#define ecc_par_merge_shares ecc_par_comba_merge
#define ecc_par_lead_product ecc_par_comba_lead
#define ecc_par_help_product ecc_par_comba_help
#endif

#endif
