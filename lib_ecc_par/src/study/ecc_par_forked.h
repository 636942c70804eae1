/* The thesis's own form of each split: a `par` for every product or stage. */
#ifndef ECC_PAR_FORKED_H
#define ECC_PAR_FORKED_H

#include "ecc_par_team.h"

/* As ecc_par_team_run(), for scripts that are lists. It uses no link. */
void ecc_par_run_forked(const ecc_par_team *team, const ecc_par_work *work);

/* One product, as in ecc_par_columns.h, in a team whose cores share every one. */
void ecc_par_fork_product(const ecc_par_member *lead, unsigned op, ecc_fe r, const ecc_fe a,
                          const ecc_fe b);

#endif
