/* The thesis's own form of each split: a `par` for every product or stage. */
#ifndef ECC_PAR_FORKED_H
#define ECC_PAR_FORKED_H

#include "ecc_par_team.h"

/* What ecc_par_ways.h and the splitter gain: the one-core steps and the two tables of stages, as
 * lists, since a script cannot be stopped between its steps. */
#if ECC_CONF_STUDY
#define ECC_PAR_LAST_SPLIT ECC_SPLIT_COLUMNS_AND_STAGES_FORKED
#define ECC_PAR_FORKED_WAYS                                                                        \
    const ecc_step *listed;                                                                        \
    const ecc_par_script *listed_stages, *listed_mixed;
#define ECC_PAR_FORKED_WAYS_OF(name, curve)                                                        \
    ecc_par_listed_##name(curve), ecc_par_listed_stages_##name(curve),                             \
        ecc_par_listed_mixed_##name(curve)
#define ECC_PAR_FORKED_CASES(ways, seat, gains)                                                    \
    case ECC_SPLIT_COLUMNS_FORKED: return (ways)->listed;                                          \
    case ECC_SPLIT_STAGES_FORKED: return (ways)->listed_stages[seat];                              \
    case ECC_SPLIT_COLUMNS_AND_STAGES_FORKED:                                                      \
        return ((gains) ? (ways)->listed_mixed : (ways)->listed_stages)[seat];
#endif

/* As ecc_par_team_run(), for scripts that are lists. It uses no link. */
void ecc_par_run_forked(const ecc_par_team *team, const ecc_par_work *work);

/* One product, as in ecc_par_columns.h, in a team whose cores share every one. */
void ecc_par_fork_product(const ecc_par_member *lead, unsigned op, ecc_fe r, const ecc_fe a,
                          const ecc_fe b);

#endif
