/* Runs formulas in whichever split the caller of ecc_par_split.h chose. */
#ifndef ECC_PAR_SPLITTER_H
#define ECC_PAR_SPLITTER_H

#include "ecc_par_columns.h"
#include "ecc_par_schedules.h"
#include "ecc_par_split.h"
#include "ecc_protocol.h"

typedef struct {
    ecc_par_split split;
    ecc_par_team team;
    ecc_par_work work;
    ecc_par_script scripts[2][ECC_PAR_CONF_MAX_CORES];
    ecc_word ECC_ALIGNED registers[ECC_PAR_SPLIT_REGISTERS * ECC_FE_WORDS];
    ecc_word products[ECC_PAR_BUFFERS * ECC_PAR_BUFFER_ELEMENTS * ECC_FE_WORDS];
} ecc_par_splitter;

/* ecc_par_fit_cores() for a split, or ECC_ERROR_CORES if there is no such split. */
ecc_status ecc_par_fit_split(unsigned *cores, ecc_par_split split);

static inline int ecc_par_is_forked(ecc_par_split split) {
    return ECC_PAR_LAST_SPLIT != ECC_SPLIT_SCHEDULED && split > ECC_SPLIT_SCHEDULED;
}

/* Opens the team, for one or two formulas. In: a valid split, and ecc_par_is_shared(cores). */
void ecc_par_splitter_open(ecc_par_splitter *splitter, const ecc_field *field,
                           const ecc_par_ways *formulas, unsigned count, ecc_par_split split,
                           unsigned cores);

/* The arguments are those of an ecc_par_work. */
void ecc_par_splitter_run(ecc_par_splitter *splitter, const uint8_t *choices, const uint8_t *digits,
                          unsigned runs);

static inline void ecc_par_splitter_close(ecc_par_splitter *splitter) {
    ecc_par_team_close(&splitter->team);
}

#endif
