/* A team: cores that share one file of registers and follow a generated schedule.
 *
 * There is no barrier. A step waits only for the cores whose results it needs, so the runs of a
 * loop overlap. codegen/schedules/checker.py proves every schedule free of hazards and of deadlock.
 */
#ifndef ECC_PAR_TEAM_H
#define ECC_PAR_TEAM_H

#include "ecc_par_fork.h"
#include "ecc_par_link.h"
#include "ecc_run.h"

/* A step whose op has ECC_OP_HAS_PEERS first waits for some cores, and afterwards signals some. The
 * next entry lists them, in 16 bits each, low byte first. A core is its number plus 1, in 4 bits.
 */
typedef struct {
    const ecc_step *steps;
    uint32_t pairs; /* a bit for each link, in the order 1-0, 2-0, 2-1, 3-0, ... */
    uint8_t cores;  /* those with work, which may be fewer than were offered */
    uint8_t is_loop;
    /* Each core's first step. For a loop it has three lists: opening, body and closing. */
    uint8_t starts[8];
} ecc_par_schedule;

typedef struct {
    const ecc_field *field;
    ecc_word *registers;
    uint32_t pairs;
    ecc_par_link links[ECC_PAR_CONF_MAX_CORES][ECC_PAR_CONF_MAX_CORES]; /* [own core][peer] */
} ecc_par_team;

void ecc_par_team_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                       uint32_t pairs);
void ecc_par_team_close(ecc_par_team *team);

/* One core's share of `runs` runs. Only a loop may have more than one. */
void ecc_par_team_follow(const ecc_par_team *team, unsigned index, const ecc_par_schedule *schedule,
                         const uint8_t *digits, unsigned runs);

/* ecc_run() on several cores: links, `par`, the schedule, and the join. */
void ecc_par_run(const ecc_field *field, const ecc_par_schedule *schedule, ecc_word *registers,
                 const uint8_t *digits, unsigned runs);
void ecc_par_run_once(const ecc_field *field, const ecc_par_schedule *schedule,
                      ecc_word *registers);

#endif
