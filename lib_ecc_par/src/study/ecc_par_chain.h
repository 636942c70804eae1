/* The groups of ecc_chain.h, scheduled. */
#ifndef ECC_PAR_CHAIN_H
#define ECC_PAR_CHAIN_H

#include "ecc_chain.h"
#include "ecc_par_lists.h"

/* Returns a group's table (ecc_par_table_index()) for teams of up to ECC_GROUP_MAX_CORES, or NULL
 * if the curve has no such group. Each entry is one list, or NULL for an idle core. */
const ecc_par_script *ecc_par_group(const ecc_curve *curve, unsigned group);

#endif
