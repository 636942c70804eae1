/* A core's steps as a list (ecc_run.h), for a processor without scripts and for the study.
 *
 * A team's list can do more than one core's. The top bits of a step's op may name a peer, as that
 * core's number plus 1. ECC_OP_SIGNAL then signals the peer, and any other step first waits for it.
 *
 * ECC_OP_MUL_SHARE and ECC_OP_SQR_SHARE sum one share of a product's columns into a buffer, and
 * ECC_OP_MERGE finishes the product that is in buffer a. Their byte r has, from the top, the number
 * of shares less 1 in 2 bits, and then either the share and the buffer in 2 and 4 bits, or for a
 * merge the result's register in 6. */
#ifndef ECC_PAR_LISTS_H
#define ECC_PAR_LISTS_H

#include "ecc_par_columns.h"

#define ECC_PAR_SHARE_BITS(index, count) (((count) - 1) << 6 | (index) << 4)

/* A step that is a share or a merge, with its fields taken apart. */
typedef struct {
    unsigned op; /* ECC_OP_MUL, ECC_OP_SQR, or for a merge ECC_OP_REDUCE */
    unsigned index, count;
    ecc_word *buffer;
    ecc_word *r;           /* a merge's result */
    const ecc_word *a, *b; /* a share's operands */
} ecc_par_share;

/* In: the step's op is ECC_OP_MUL_SHARE, ECC_OP_SQR_SHARE or ECC_OP_MERGE. */
static inline ecc_par_share ecc_par_read_share(const ecc_par_member *member, const ecc_step *step) {
    const ecc_field *field = member->field;
    const int is_merge = step->op == ECC_OP_MERGE;
    const unsigned buffer = is_merge ? step->a : step->r & 15U;
    ecc_par_share share;
    share.op = is_merge ? ECC_OP_REDUCE : ECC_OP_MUL + step->op - (unsigned)ECC_OP_MUL_SHARE;
    share.index = step->r >> 4 & 3U;
    share.count = (step->r >> 6) + 1U;
    share.buffer = ecc_register(field, member->products, buffer * ECC_PAR_BUFFER_ELEMENTS);
    share.r = ecc_register(field, member->registers, is_merge ? step->r & 63U : 0);
    share.a = ecc_register(field, member->registers, step->a);
    share.b = ecc_register(field, member->registers, step->b);
    return share;
}

/* Takes this core's steps up to the next ECC_OP_END, and returns the step after that one.
 * On a processor with scripts only the study has this function. */
const ecc_step *ecc_par_run_list(const ecc_step *list, const ecc_par_member *member, uint8_t digit);

#endif
