/* Workers that run one schedule after another. Which comes next is not known to the generator, so
 * two cannot overlap: after each, all the cores meet. */
#ifndef ECC_PAR_RELAY_H
#define ECC_PAR_RELAY_H

#include "ecc_chain.h"
#include "ecc_par_schedules.h"

/* Run i follows schedules[choices[i]] with digits[i]. Of the `count` schedules, any that is never
 * chosen may be NULL. */
void ecc_par_relay(const ecc_field *field, ecc_word *registers,
                   const ecc_par_schedule *const *schedules, unsigned count, const uint8_t *choices,
                   const uint8_t *digits, unsigned runs);

/* As ecc_group_program(). In: 2 <= cores <= ECC_GROUP_MAX_CORES and the maximum. */
const ecc_par_schedule *ecc_par_group_schedule(const ecc_curve *curve, unsigned group,
                                               unsigned cores);

#endif
