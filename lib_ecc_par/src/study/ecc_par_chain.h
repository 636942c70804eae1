/* The groups of ecc_chain.h, scheduled. */
#ifndef ECC_PAR_CHAIN_H
#define ECC_PAR_CHAIN_H

#include "ecc_chain.h"
#include "ecc_par_lists.h"

/* As ecc_group_steps(): a table of seats for up to ECC_GROUP_MAX_CORES, whose scripts are lists. */
const ecc_par_script *ecc_par_group(const ecc_curve *curve, unsigned group);

#endif
