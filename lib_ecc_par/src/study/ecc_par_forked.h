/* The thesis's own form of each split, with a `par` for every product or every stage.
 *
 * A script cannot be stopped between its steps, so these run lists on every processor. They use no
 * link: the end of each `par` is where the cores meet.
 *
 * On one core each takes the one-core list through the same loop, with no `par`. That is the
 * baseline of its gain, since a list is slower than a script. */
#ifndef ECC_PAR_FORKED_H
#define ECC_PAR_FORKED_H

#include "ecc_par_splitter.h"

/* The lists of one formula for the three forked splits. */
typedef struct {
    const ecc_step *steps;                        /* as one core takes them */
    const ecc_par_script *stages, *column_stages; /* tables, as in ecc_par_split_scripts */
    unsigned columns_pay;
} ecc_par_forked_lists;

#define ECC_PAR_DECLARE_FORKED(name)                                                               \
    const ecc_step *ecc_par_forked_steps_##name(const ecc_curve *curve);                           \
    const ecc_par_script *ecc_par_forked_stages_##name(const ecc_curve *curve);                    \
    const ecc_par_script *ecc_par_forked_column_stages_##name(const ecc_curve *curve);
ECC_PAR_FOR_EACH_SPLITTABLE(ECC_PAR_DECLARE_FORKED)

/* The initialiser of an ecc_par_forked_lists for the program `name`. */
#define ECC_PAR_FORKED(name, curve)                                                                \
    {ecc_par_forked_steps_##name(curve), ecc_par_forked_stages_##name(curve),                      \
     ecc_par_forked_column_stages_##name(curve), ecc_par_columns_pay_##name(curve)}

/* Whether it is one of the three splits that start a `par` for each product or stage. */
static inline int ecc_par_is_forked(ecc_par_split split) {
    return split >= ECC_SPLIT_COLUMNS_FORKED && split <= ECC_SPLIT_COLUMNS_AND_STAGES_FORKED;
}

/* Lowers *cores to as many as that split can have now, as ecc_par_fit_cores() does. It gives
 * ECC_ERROR_CORES unless the split is a forked one. */
ecc_status ecc_par_fit_forked(unsigned *cores, ecc_par_split split);

/* Prepares the splitter to run the `count` formulas, which are up to 2. There is nothing to close.
 * In: ecc_par_fit_forked() has passed `split` and `cores`. */
void ecc_par_forked_open(ecc_par_splitter *splitter, const ecc_field *field,
                         const ecc_par_forked_lists *formulas, unsigned count, ecc_par_split split,
                         unsigned cores);

/* Makes `runs` runs, each with the next of the digits. `choices` has the formula of each run, or is
 * NULL if there is only one. */
void ecc_par_forked_run(const ecc_par_splitter *splitter, const uint8_t *choices,
                        const uint8_t *digits, unsigned runs);

/* Sets r to the product of a and b, with its columns shared by the cores of one `par`. `op` is as
 * in ecc_par_columns.h. In: `lead` is the first member of a team that shares every product. */
void ecc_par_fork_product(const ecc_par_member *lead, unsigned op, ecc_fe r, const ecc_fe a,
                          const ecc_fe b);

/* These two have the contracts of ecc_par_comba_share() and ecc_par_comba_merge(), but use the
 * field's kernels if it has them. */
#if ECC_HAS_SCRIPTS
void ecc_par_sum_share(const ecc_field *field, unsigned op, ecc_word *buffer, const ecc_fe a,
                       const ecc_fe b, unsigned index, unsigned count);
void ecc_par_merge_shares(const ecc_field *field, ecc_fe r, ecc_word *buffer, unsigned count);
#else
#define ecc_par_sum_share ecc_par_comba_share
#define ecc_par_merge_shares ecc_par_comba_merge
#endif

#endif
