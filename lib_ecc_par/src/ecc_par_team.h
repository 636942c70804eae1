/* A team: cores that share one file of registers, and each follow a generated script.
 *
 * Core 0 is the lead. The work starts when it enters its script and is over when it leaves, so the
 * others may enter theirs early, and wait. codegen/formulas/checker.py proves that, and that every
 * set of scripts is free of hazards and of deadlock under any timing. */
#ifndef ECC_PAR_TEAM_H
#define ECC_PAR_TEAM_H

#include "ecc_par_fork.h"
#include "ecc_par_link.h"
#include "ecc_run.h"

/* What one core does: machine code if ECC_HAS_SCRIPTS, and else the lists of ecc_par_lists.h.
 * It is NULL for a core that would not help. */
typedef const void *ecc_par_script;

/* A generated table has an entry for each seat: the 2 of a pair, the 3 of a trio, and so on. */
static inline unsigned ecc_par_seat(unsigned cores, unsigned index) {
    return cores * (cores - 1) / 2 - 1 + index;
}

/* What one core knows. Assembly reads it as far as the links (ecc_par_script.h). */
typedef struct {
    ecc_word *products;     /* buffers for shared columns, if there are any */
    const void *kernels[2]; /* its own for a product and a square, if all cores share them */
    ecc_word *registers;
    ecc_par_link links[ECC_PAR_CONF_MAX_CORES]; /* by peer */
    const ecc_field *field;                     /* or NULL for 2^255 - 19 */
    unsigned index;
    unsigned sharers; /* how many cores share every product, or 0 */
} ecc_par_member;

typedef struct {
    unsigned cores;
    ecc_par_member members[ECC_PAR_CONF_MAX_CORES];
} ecc_par_team;

/* Links every two cores, or with `sharers` only the lead and each other core.
 * In: 2 <= cores <= ECC_PAR_WIDEST, or with `sharers` the maximum. */
void ecc_par_team_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                       ecc_word *products, unsigned cores, unsigned sharers);
void ecc_par_team_close(ecc_par_team *team);

/* One core's part in `runs` runs. Only a loop may have more than one. */
#if !ECC_HAS_SCRIPTS
#define ecc_par_run_script ecc_par_run_lists
#endif
void ecc_par_run_script(ecc_par_script script, const ecc_par_member *member, const uint8_t *digits,
                        unsigned runs);

/* Work for a team. Each formula is the scripts of all its cores. */
typedef struct {
    const ecc_par_script *formulas[2];
    const uint8_t *choices; /* the formula of each run, which is public; or NULL for one loop */
    const uint8_t *digits;
    unsigned runs;
} ecc_par_work;

/* The `par`, the work and the join. Only the second takes more than ECC_PAR_WIDEST cores. */
void ecc_par_team_run(const ecc_par_team *team, const ecc_par_work *work);
void ecc_par_team_run_wide(const ecc_par_team *team, const ecc_par_work *work);

/* As wide a team as helps. In: cores >= 2. */
void ecc_par_team_open_for_schedules(ecc_par_team *team, const ecc_field *field,
                                     ecc_word *registers, unsigned cores);

/* ecc_run() on such a team, from a table of seats. */
void ecc_par_run(const ecc_par_team *team, const ecc_par_script *seats, const uint8_t *digits,
                 unsigned runs);
void ecc_par_run_once(const ecc_par_team *team, const ecc_par_script *seats);

#endif
