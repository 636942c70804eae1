/* Runs formulas in whichever split the caller of ecc_par_split.h chose. */
#ifndef ECC_PAR_SPLITTER_H
#define ECC_PAR_SPLITTER_H

#include "ecc_par_columns.h"
#include "ecc_par_schedules.h"
#include "ecc_par_split.h"
#include "ecc_protocol.h"

/* A team, with room for any formula in any split. The caller fills and reads `registers`. */
typedef struct {
    ecc_par_team team;
    ecc_par_work work;
    ecc_par_script scripts[2][ECC_PAR_CONF_MAX_CORES]; /* by formula, and then by core */
    ecc_word ECC_ALIGNED registers[ECC_PAR_SPLIT_REGISTERS * ECC_FE_WORDS];
    ecc_word products[ECC_PAR_BUFFERS * ECC_PAR_BUFFER_ELEMENTS * ECC_FE_WORDS];
} ecc_par_splitter;

/* Lowers *cores to as many as that split can have now, as ecc_par_fit_cores() does. It gives
 * ECC_ERROR_CORES unless the split is one of the four whose workers last. */
ecc_status ecc_par_fit_split(unsigned *cores, ecc_par_split split);

/* Opens the team, and picks each core's script of the `count` formulas, which are 1 or 2.
 * In: ecc_par_fit_split() has passed `split` and `cores`, and ecc_par_is_shared(cores). */
void ecc_par_splitter_open(ecc_par_splitter *splitter, const ecc_field *field,
                           const ecc_par_split_scripts *formulas, unsigned count,
                           ecc_par_split split, unsigned cores);

/* Makes `runs` runs on the open team, each with the next of the digits. `choices` has the formula
 * of each run, or is NULL if there is one formula and it is a loop or runs once. */
void ecc_par_splitter_run(ecc_par_splitter *splitter, const uint8_t *choices, const uint8_t *digits,
                          unsigned runs);

/* Frees the team's links. The registers keep their values. */
static inline void ecc_par_splitter_close(ecc_par_splitter *splitter) {
    ecc_par_team_close(&splitter->team);
}

#endif
