/* A team: cores that share one file of registers, and each follow a generated script.
 *
 * Core 0 is the lead. The work starts when it enters its script and is over when it leaves, so the
 * others may enter theirs early, and wait. codegen/formulas/checker.py proves that, and that every
 * set of scripts is free of hazards and of deadlock under any timing.
 *
 * A team is opened, runs any number of times, and is closed. It holds its links all that time, but
 * its cores only while it runs. */
#ifndef ECC_PAR_TEAM_H
#define ECC_PAR_TEAM_H

#include "ecc_par_fork.h"
#include "ecc_par_link.h"
#include "ecc_run.h"

/* What one core does: machine code if ECC_HAS_SCRIPTS, and else the lists of ecc_par_lists.h.
 * It is NULL for a core that would not help. */
typedef const void *ecc_par_script;

/* A generated table has an entry for each core of each size of team: first the 2 of a pair, then
 * the 3 of a trio, and so on. Returns where core `index` of a team of `cores` >= 2 finds its own.
 */
static inline unsigned ecc_par_table_index(unsigned cores, unsigned index) {
    return cores * (cores - 1) / 2 - 1 + index;
}

typedef struct ecc_par_relay ecc_par_relay;

/* What one core knows. Assembly reads it as far as the relay (ecc_par_script.h). */
typedef struct {
    ecc_word *products;     /* the buffers for shared columns, or NULL if no script has any */
    const void *kernels[2]; /* this core's for a product and for a square, if `sharers` */
    ecc_word *registers;
    ecc_par_link links[ECC_PAR_CONF_MAX_CORES]; /* to each other core, by that core's index */
    ecc_par_relay *relay;                       /* set only if a script hands points over */
    const ecc_field *field;
    unsigned index;
    unsigned sharers; /* the team's size if all its cores share every product, and otherwise 0 */
} ecc_par_member;

typedef struct {
    unsigned cores;
    ecc_par_member members[ECC_PAR_CONF_MAX_CORES];
} ecc_par_team;

/* Opens a team. If `sharers` is 0, every two cores get a link. If it is `cores`, each helper gets a
 * link to the lead alone. A team that is only for its links, and runs no script, may pass NULL for
 * the three pointers.
 * In: cores <= ECC_PAR_TEAM_CORES, or with `sharers` <= ECC_PAR_CONF_MAX_CORES, and enough free
 * channel ends, as ecc_par_fit_cores() has found. */
void ecc_par_team_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                       ecc_word *products, unsigned cores, unsigned sharers);

/* Opens a team for schedules, which need no buffers, on as many of the `cores` >= 2 as help. */
void ecc_par_team_open_for_schedules(ecc_par_team *team, const ecc_field *field,
                                     ecc_word *registers, unsigned cores);

/* Frees the team's links. In: the team is not running. */
void ecc_par_team_close(ecc_par_team *team);

/* Takes one core's part in `runs` runs, each with the next digit. Every other core of the team
 * must make the same call with its own script. In: runs is 1, unless the program is a loop.
 * `digits` may be NULL if the program reads none. */
void ecc_par_run_script(ecc_par_script script, const ecc_par_member *member, const uint8_t *digits,
                        unsigned runs);

/* Does the same for core `index` of the team, with its script from a formula's generated table. */
static inline void ecc_par_take_part(const ecc_par_team *team, const ecc_par_script *table,
                                     unsigned index, unsigned runs) {
    const ecc_par_script script = table[ecc_par_table_index(team->cores, index)];
    if (script) {
        ecc_par_run_script(script, team->members + index, NULL, runs);
    }
}

/* Some runs of one or two formulas. */
typedef struct {
    const ecc_par_script *formulas[2]; /* for each formula, the script of each core */
    const uint8_t *choices; /* the formula of each run, which is public; or NULL for one loop */
    const uint8_t *digits;  /* the digit of each run */
    unsigned runs;
} ecc_par_work;

/* Starts the team's cores with a `par`, does the work, and returns when all have ended. Each core
 * has then wiped its registers. In: a team of up to ECC_PAR_TEAM_CORES. */
void ecc_par_team_run(const ecc_par_team *team, const ecc_par_work *work);

/* Does the same for a team of any size. A program that calls it reserves a stack for each of
 * ECC_PAR_CONF_MAX_CORES. */
void ecc_par_team_run_wide(const ecc_par_team *team, const ecc_par_work *work);

/* Runs one formula on the team, once for each digit, as ecc_run() does on one core. `table` is the
 * formula's generated table of scripts. In: runs is 1, unless the program is a loop. */
void ecc_par_run(const ecc_par_team *team, const ecc_par_script *table, const uint8_t *digits,
                 unsigned runs);

/* Runs a formula that never reads its digit on the team, once. */
void ecc_par_run_once(const ecc_par_team *team, const ecc_par_script *table);

/* Opens a team for schedules, runs one loop on it, and closes it. In: cores >= 2. */
void ecc_par_run_loop(const ecc_field *field, const ecc_par_script *table, ecc_word *registers,
                      const uint8_t *digits, unsigned runs, unsigned cores);

#endif
