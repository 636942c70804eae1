/* A core's script as data, for builds without assembly and for the study.
 *
 * It is three lists of steps, each up to ECC_OP_END: an opening, a body that repeats, and a
 * closing.
 *
 * A step whose op has ECC_OP_HAS_PEERS first waits for some cores, and afterwards signals some. The
 * next entry lists them, in 16 bits each, low byte first. A core is its number plus 1, in 4 bits.
 *
 * An op with ECC_OP_SHARE has three more fields of 2 bits. From the top they are: a product, a
 * square or a merge; the number of shares, less 1; and which share. The first two write buffer r,
 * and a merge reads buffer a. ECC_OP_MEET comes between stages, and does nothing. */
#ifndef ECC_PAR_LISTS_H
#define ECC_PAR_LISTS_H

#include "ecc_par_team.h"

/* If member->sharers, the script is a one-core list, whose products the cores share. */
void ecc_par_run_lists(ecc_par_script script, const ecc_par_member *member, const uint8_t *digits,
                       unsigned runs);

/* The step's work, without its waits and signals. Returns the next step. */
const ecc_step *ecc_par_take_step(const ecc_par_member *member, const ecc_step *step,
                                  uint8_t digit);

static inline const ecc_step *ecc_par_next_step(const ecc_step *step) {
    return step + (step->op & ECC_OP_HAS_PEERS ? 2 : 1);
}

#endif
