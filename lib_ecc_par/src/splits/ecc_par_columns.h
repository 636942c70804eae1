/* A product whose Comba columns several cores share (Albahri, chapters 4 and 6).
 *
 * Each core sums some ranges of columns into a buffer, every range with an accumulator of its own.
 * One core then merges their carries as it reduces. In every function here, `op` is ECC_OP_MUL, or
 * in GF(p) ECC_OP_SQR, which ignores b. A result may be one of the operands. */
#ifndef ECC_PAR_COLUMNS_H
#define ECC_PAR_COLUMNS_H

#include "ecc_par_team.h"

/* A buffer has room for this many elements: the product, and as much again for carries. */
enum { ECC_PAR_BUFFER_ELEMENTS = 4 };

/* Whether cores can share the columns of that operation. A square in a binary field only spreads
 * the bits out, so it has none. */
static inline int ecc_par_can_share(const ecc_field *field, unsigned op) {
    return op == ECC_OP_MUL || (op == ECC_OP_SQR && !ecc_field_is_binary(field));
}

/* Opens a team in which all the cores share every product, and gives each core its kernels.
 * In: 2 <= cores <= ECC_PAR_CONF_MAX_CORES, and a buffer of ECC_PAR_BUFFER_ELEMENTS. */
void ecc_par_columns_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                          ecc_word *buffer, unsigned cores);

/* Returns the first column of share `index` of `count`, among the 2n columns of a product of two
 * numbers of n words. For index = count it returns 2n. The shares have about the same work. */
unsigned ecc_par_first_column(unsigned n, unsigned index, unsigned count);

/* Sums share `index` of `count` of the product of a and b into the buffer, in portable C. No two
 * shares write the same word, so they may run at the same time. */
void ecc_par_comba_share(const ecc_field *field, unsigned op, ecc_word *buffer, const ecc_fe a,
                         const ecc_fe b, unsigned index, unsigned count);

/* Sets r to the reduced product. In: ecc_par_comba_share() has put all `count` shares in the
 * buffer, which this overwrites. */
void ecc_par_comba_merge(const ecc_field *field, ecc_fe r, ecc_word *buffer, unsigned count);

/* Takes the lead's part of r = a * b, in portable C: it starts the helpers, sums its own share,
 * waits for theirs, and merges. In: a team whose cores share every product. */
void ecc_par_comba_lead(const ecc_par_member *member, unsigned op, ecc_fe r, const ecc_fe a,
                        const ecc_fe b);

/* Takes a helper's part of that product: it waits for the lead, sums its share, and signals. */
void ecc_par_comba_help(const ecc_par_member *member, unsigned op, const ecc_fe a, const ecc_fe b);

/* ecc_par_lead_product() and ecc_par_help_product() have the contracts of the last two functions,
 * but use the field's kernels if it has them. Scripts call those kernels directly, so these two are
 * for timing or testing one product alone. In: a team from ecc_par_columns_open(). */
#if ECC_HAS_SCRIPTS

/* Calls kernel(r, a, b, member), and keeps the registers that C expects to be kept. */
void ecc_par_call(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_par_member *member,
                  const void *kernel);
/* Waits for the lead, calls kernel(r, a, b) in the same way, and then signals the lead. */
void ecc_par_call_for_lead(ecc_word *r, const ecc_word *a, const ecc_word *b,
                           const ecc_par_member *member, const void *kernel);

#define ecc_par_lead_product(member, op, r, a, b)                                                  \
    ecc_par_call(r, a, b, member, (member)->kernels[(op) - ECC_OP_MUL])
#define ecc_par_help_product(member, op, a, b)                                                     \
    ecc_par_call_for_lead((member)->products, a, b, member, (member)->kernels[(op) - ECC_OP_MUL])

#else
#define ecc_par_lead_product ecc_par_comba_lead
#define ecc_par_help_product ecc_par_comba_help
#endif

#endif
