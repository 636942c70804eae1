#include "ecc_par_team.h"

/* Opens or closes every link of the team: one for every two cores, or if all share every product,
 * one between the lead and each helper. */
static void for_each_link(ecc_par_team *team, int opens) {
    for (unsigned high = 1; high < team->cores; high++) {
        ecc_par_member *member = team->members + high;
        for (unsigned low = 0; low < (member->sharers ? 1 : high); low++) {
            ecc_par_link *a = member->links + low, *b = team->members[low].links + high;
            if (opens) {
                ecc_par_link_open(a, b);
            } else {
                ecc_par_link_close(*a, *b);
            }
        }
    }
}

void ecc_par_team_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                       ecc_word *products, unsigned cores, unsigned sharers) {
    team->cores = cores;
    for (unsigned index = 0; index < cores; index++) {
        ecc_par_member *member = team->members + index;
        member->products = products;
        member->registers = registers;
        member->field = field;
        member->index = index;
        member->sharers = sharers;
    }
    for_each_link(team, 1);
}

void ecc_par_team_close(ecc_par_team *team) {
    for_each_link(team, 0);
}

typedef struct {
    const ecc_par_team *team;
    const ecc_par_work *work;
} team_job;

/* Takes the part of core `index` in all of the work. A loop's script takes all its runs in one
 * call, so that they overlap. With a choice of formulas, each run is a call of its own. */
void ecc_par_team_task(void *job, unsigned index) {
    const team_job *j = job;
    const ecc_par_member *member = j->team->members + index;
    const ecc_par_work *work = j->work;
    const unsigned at_once = work->choices ? 1 : work->runs;
    for (unsigned run = 0; run < work->runs; run += at_once) {
        const ecc_par_script script = work->formulas[work->choices ? work->choices[run] : 0][index];
        if (script) {
            ecc_par_run_script(script, member, work->digits + run, at_once);
        }
    }
    ecc_wipe_registers();
}

void ecc_par_team_run(const ecc_par_team *team, const ecc_par_work *work) {
    team_job job = {team, work};
    ecc_par_fork_team(&job, team->cores);
}

void ecc_par_team_run_wide(const ecc_par_team *team, const ecc_par_work *work) {
    team_job job = {team, work};
    ecc_par_fork_wide_team(&job, team->cores);
}

void ecc_par_team_open_for_schedules(ecc_par_team *team, const ecc_field *field,
                                     ecc_word *registers, unsigned cores) {
    ecc_par_team_open(team, field, registers, NULL, ecc_par_at_most(cores, ECC_PAR_TEAM_CORES), 0);
}

void ecc_par_run(const ecc_par_team *team, const ecc_par_script *table, const uint8_t *digits,
                 unsigned runs) {
    const ecc_par_work work = {
        {table + ecc_par_table_index(team->cores, 0), NULL}, NULL, digits, runs};
    ecc_par_team_run(team, &work);
}

void ecc_par_run_once(const ecc_par_team *team, const ecc_par_script *table) {
    const uint8_t unused = 0;
    ecc_par_run(team, table, &unused, 1);
}

void ecc_par_run_loop(const ecc_field *field, const ecc_par_script *table, ecc_word *registers,
                      const uint8_t *digits, unsigned runs, unsigned cores) {
    ecc_par_team team;
    ecc_par_team_open_for_schedules(&team, field, registers, cores);
    ecc_par_run(&team, table, digits, runs);
    ecc_par_team_close(&team);
}
