/* The scripts of one formula for every split, as the generator makes them. */
#ifndef ECC_PAR_SPLIT_SCRIPTS_H
#define ECC_PAR_SPLIT_SCRIPTS_H

#include "ecc_curve.h"
#include "ecc_par_team.h"

/* Each pointer to a script here is a table, in the order of ecc_par_table_index(). */
typedef struct {
    const ecc_par_script *scheduled; /* NULL if the caller never asks for that split */
    ecc_par_script lead, help;       /* for any number of cores that share every product */
    const ecc_par_script *stages;
    const ecc_par_script *column_stages; /* stages whose spare cores share some products */
    unsigned columns_pay; /* bit n is set if, on n cores, column_stages are faster than stages */
} ecc_par_split_scripts;

/* Declares the generated functions that give those members, beyond the tables. */
#define ECC_PAR_DECLARE_SPLITS(name)                                                               \
    ecc_par_script ecc_par_lead_##name(const ecc_curve *curve);                                    \
    ecc_par_script ecc_par_help_##name(const ecc_curve *curve);                                    \
    unsigned ecc_par_columns_pay_##name(const ecc_curve *curve);

/* The initialiser of an ecc_par_split_scripts for the program `name`, with that schedule. */
#define ECC_PAR_SPLITS_WITH(scheduled, name, curve)                                                \
    {scheduled,                                                                                    \
     ecc_par_lead_##name(curve),                                                                   \
     ecc_par_help_##name(curve),                                                                   \
     ecc_par_stages_##name(curve),                                                                 \
     ecc_par_column_stages_##name(curve),                                                          \
     ecc_par_columns_pay_##name(curve)}

/* The same initialiser, with the program's own schedule. */
#define ECC_PAR_SPLITS(name, curve)                                                                \
    ECC_PAR_SPLITS_WITH(ecc_par_scheduled_##name(curve), name, curve)

#endif
