#include "ecc_par_splitter.h"

ecc_status ecc_par_fit_split(unsigned *cores, ecc_par_split split) {
    if (split < ECC_SPLIT_COLUMNS || split > ECC_SPLIT_SCHEDULED) {
        return ECC_ERROR_CORES;
    }
    return ecc_par_fit_cores(cores, split == ECC_SPLIT_COLUMNS ? ECC_PAR_LINKS_TO_LEAD
                                                               : ECC_PAR_LINKS_EVERY_WAY);
}

/* Returns what core `index` of `cores` runs for one formula in that split, or NULL if it is idle.
 */
static ecc_par_script script_of(const ecc_par_split_scripts *formula, ecc_par_split split,
                                unsigned cores, unsigned index) {
    const unsigned place = ecc_par_table_index(cores, index);
    const unsigned columns_pay = formula->columns_pay >> cores & 1;
    switch (split) {
    case ECC_SPLIT_COLUMNS: return index ? formula->help : formula->lead;
    case ECC_SPLIT_STAGES: return formula->stages[place];
    case ECC_SPLIT_COLUMNS_AND_STAGES:
        return (columns_pay ? formula->column_stages : formula->stages)[place];
    default: xassert(formula->scheduled); return formula->scheduled[place];
    }
}

void ecc_par_splitter_open(ecc_par_splitter *splitter, const ecc_field *field,
                           const ecc_par_split_scripts *formulas, unsigned count,
                           ecc_par_split split, unsigned cores) {
    ecc_word *registers = splitter->registers, *products = splitter->products;
    if (split == ECC_SPLIT_COLUMNS) {
        ecc_par_columns_open(&splitter->team, field, registers, products, cores);
    } else {
        cores = ecc_par_at_most(cores, ECC_PAR_TEAM_CORES);
        if (split != ECC_SPLIT_SCHEDULED) {
            cores = ecc_par_at_most(cores, ECC_PAR_STAGE_CORES);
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
    ecc_par_team_run_wide(&splitter->team, &splitter->work);
}
