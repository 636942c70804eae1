/* Every way to split one formula, as the generator makes them. */
#ifndef ECC_PAR_WAYS_H
#define ECC_PAR_WAYS_H

#include "ecc_curve.h"
#include "ecc_par_team.h"

/* The study adds three forked splits. This is the one place at which it enters what ships. */
#if ECC_CONF_STUDY
#include "study/ecc_par_forked.h"
#else
#define ECC_PAR_LAST_SPLIT ECC_SPLIT_SCHEDULED
#define ECC_PAR_FORKED_WAYS
#define ECC_PAR_FORKED_WAYS_OF(name, curve)
#define ECC_PAR_FORKED_CASES(ways, seat, gains)
#define ecc_par_run_forked(team, work) ((void)0)
#endif

typedef struct {
    const ecc_par_script *scheduled;      /* a table of seats, or NULL if there is no schedule */
    ecc_par_script lead, help;            /* for any number of cores that share every product */
    const ecc_par_script *stages, *mixed; /* tables of seats; the second also shares columns */
    unsigned gains;                       /* bit n: on n cores, `mixed` is the faster */
    ECC_PAR_FORKED_WAYS
} ecc_par_ways;

#define ECC_PAR_DECLARE_WAYS(name)                                                                 \
    ecc_par_script ecc_par_lead_##name(const ecc_curve *curve);                                    \
    ecc_par_script ecc_par_help_##name(const ecc_curve *curve);                                    \
    unsigned ecc_par_gains_##name(const ecc_curve *curve);                                         \
    const ecc_step *ecc_par_listed_##name(const ecc_curve *curve);                                 \
    const ecc_par_script *ecc_par_listed_stages_##name(const ecc_curve *curve);                    \
    const ecc_par_script *ecc_par_listed_mixed_##name(const ecc_curve *curve);

/* Initialisers for an ecc_par_ways. */
#define ECC_PAR_WAYS_WITH(scheduled, name, curve)                                                  \
    {scheduled,                                                                                    \
     ecc_par_lead_##name(curve),                                                                   \
     ecc_par_help_##name(curve),                                                                   \
     ecc_par_stages_##name(curve),                                                                 \
     ecc_par_mixed_##name(curve),                                                                  \
     ecc_par_gains_##name(curve),                                                                  \
     ECC_PAR_FORKED_WAYS_OF(name, curve)}
#define ECC_PAR_WAYS(name, curve) ECC_PAR_WAYS_WITH(ecc_par_scheduled_##name(curve), name, curve)

#endif
