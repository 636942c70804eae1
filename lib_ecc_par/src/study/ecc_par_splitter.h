/* Runs programs with a `par` for each stage, for each product, or both (Albahri, chapters 4 to 6).
 */
#ifndef ECC_PAR_SPLITTER_H
#define ECC_PAR_SPLITTER_H

#include "ecc_comba.h"
#include "ecc_par_schedules.h"
#include "ecc_par_study.h"

enum { ECC_PAR_MAX = ECC_PAR_CONF_MAX_CORES };

typedef struct {
    const ecc_field *field;
    ecc_word *registers;
    ecc_par_split split;
    unsigned cores;
    /* With n cores on a product, core i takes the columns from bounds[n - 1][i] to the next. */
    uint8_t bounds[ECC_PAR_MAX][ECC_PAR_MAX + 1];

    /* The stage in hand. */
    enum { ECC_PAR_WHOLE_STEPS, ECC_PAR_COLUMNS, ECC_PAR_REDUCTIONS } phase;
    const ecc_step *steps;
    unsigned count, cores_per_product;
    uint8_t digit;
    ecc_product products[(ECC_PAR_MAX + 1) / 2];
    uint64_t carries[ECC_PAR_MAX];
} ecc_par_splitter;

/* A formula in each shape. Only the one that the split uses has to be there. */
typedef struct {
    const ecc_step *sequential;
    const ecc_step *stages; /* ECC_OP_END follows each stage, and another follows the last */
    const ecc_par_schedule *schedule;
} ecc_par_formula;

#define ECC_PAR_FORMULA(name, curve, cores)                                                        \
    {ecc_program_##name(curve), ecc_par_stages_##name(curve), ecc_par_schedule_##name(curve, cores)}

/* Of the 2n columns of a product, core i takes those from bounds[i] to the next. */
void ecc_par_share_columns(uint8_t *bounds, unsigned n, unsigned cores);

/* In: 1 <= cores <= the maximum. Columns on one core are the same loops with no `par`. */
void ecc_par_splitter_init(ecc_par_splitter *splitter, const ecc_field *field, ecc_word *registers,
                           ecc_par_split split, unsigned cores);

/* One run of a formula. */
void ecc_par_splitter_run(ecc_par_splitter *splitter, const ecc_par_formula *formula,
                          uint8_t digit);

#endif
