#include "ecc_par_splitter.h"

static int shares_every_product(ecc_par_split split) {
    return split == ECC_SPLIT_COLUMNS || split == ECC_SPLIT_COLUMNS_FORKED;
}

ecc_status ecc_par_fit_split(unsigned *cores, ecc_par_split split) {
    ECC_TRY(split >= ECC_SPLIT_COLUMNS && split <= ECC_PAR_LAST_SPLIT ? ECC_OK : ECC_ERROR_CORES);
    return ecc_par_fit_cores(cores, shares_every_product(split) ? ECC_PAR_LINKS_TO_LEAD
                                                                : ECC_PAR_LINKS_EVERY_WAY);
}

static ecc_par_script script_of(const ecc_par_ways *ways, ecc_par_split split, unsigned cores,
                                unsigned index) {
    const unsigned seat = ecc_par_seat(cores, index), gains = ways->gains >> cores & 1;
    switch (split) {
    case ECC_SPLIT_COLUMNS: return index ? ways->help : ways->lead;
    case ECC_SPLIT_STAGES: return ways->stages[seat];
    case ECC_SPLIT_COLUMNS_AND_STAGES:
        return (gains ? ways->mixed : ways->stages)[seat];
        ECC_PAR_FORKED_CASES(ways, seat, gains)
    default: xassert(ways->scheduled); return ways->scheduled[seat];
    }
}

void ecc_par_splitter_open(ecc_par_splitter *splitter, const ecc_field *field,
                           const ecc_par_ways *formulas, unsigned count, ecc_par_split split,
                           unsigned cores) {
    ecc_word *registers = splitter->registers, *products = splitter->products;
    splitter->split = split;
    if (shares_every_product(split)) {
        ecc_par_columns_open(&splitter->team, field, registers, products, cores);
    } else {
        cores = ecc_par_at_most(cores, ECC_PAR_WIDEST);
        if (split != ECC_SPLIT_SCHEDULED) {
            cores = ecc_par_at_most(cores, ECC_PAR_MOST_IN_A_STAGE);
        }
        ecc_par_team_open(&splitter->team, field, registers, products, cores, 0);
    }
    for (unsigned formula = 0; formula < count; formula++) {
        splitter->work.formulas[formula] = splitter->scripts[formula];
        for (unsigned index = 0; index < cores; index++) {
            splitter->scripts[formula][index] = script_of(formulas + formula, split, cores, index);
        }
    }
}

void ecc_par_splitter_run(ecc_par_splitter *splitter, const uint8_t *choices, const uint8_t *digits,
                          unsigned runs) {
    splitter->work.choices = choices;
    splitter->work.digits = digits;
    splitter->work.runs = runs;
    if (ecc_par_is_forked(splitter->split)) {
        ecc_par_run_forked(&splitter->team, &splitter->work);
    } else {
        ecc_par_team_run_wide(&splitter->team, &splitter->work);
    }
}
