/* Every way to split one formula, as the generator makes them. */
#ifndef ECC_PAR_WAYS_H
#define ECC_PAR_WAYS_H

#include "ecc_curve.h"
#include "ecc_par_team.h"

typedef struct {
    const ecc_par_script *scheduled;      /* a table of seats, or NULL if there is no schedule */
    ecc_par_script lead, help;            /* for any number of cores that share every product */
    const ecc_par_script *stages, *mixed; /* tables of seats; the second also shares columns */
    unsigned gains;                       /* bit n: on n cores, `mixed` is the faster */
#if ECC_CONF_STUDY
    const ecc_step *listed; /* the one-core steps, and those two tables, as lists */
    const ecc_par_script *listed_stages, *listed_mixed;
#endif
} ecc_par_ways;

#define ECC_PAR_DECLARE_WAYS(name)                                                                 \
    ecc_par_script ecc_par_lead_##name(const ecc_curve *curve);                                    \
    ecc_par_script ecc_par_help_##name(const ecc_curve *curve);                                    \
    unsigned ecc_par_gains_##name(const ecc_curve *curve);                                         \
    const ecc_step *ecc_par_listed_##name(const ecc_curve *curve);                                 \
    const ecc_par_script *ecc_par_listed_stages_##name(const ecc_curve *curve);                    \
    const ecc_par_script *ecc_par_listed_mixed_##name(const ecc_curve *curve);

#if ECC_CONF_STUDY
#define ECC_PAR_LISTED_WAYS(name, curve)                                                           \
    ecc_par_listed_##name(curve), ecc_par_listed_stages_##name(curve),                             \
        ecc_par_listed_mixed_##name(curve)
#else
#define ECC_PAR_LISTED_WAYS(name, curve)
#endif

/* Initialisers for an ecc_par_ways. */
#define ECC_PAR_WAYS_WITH(scheduled, name, curve)                                                  \
    {scheduled,                                                                                    \
     ecc_par_lead_##name(curve),                                                                   \
     ecc_par_help_##name(curve),                                                                   \
     ecc_par_stages_##name(curve),                                                                 \
     ecc_par_mixed_##name(curve),                                                                  \
     ecc_par_gains_##name(curve),                                                                  \
     ECC_PAR_LISTED_WAYS(name, curve)}
#define ECC_PAR_WAYS(name, curve) ECC_PAR_WAYS_WITH(ecc_par_scheduled_##name(curve), name, curve)

#endif
