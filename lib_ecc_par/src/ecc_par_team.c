#include "ecc_par_team.h"

static void for_each_link(ecc_par_team *team, int opens) {
    unsigned high = 1, low = 0;
    for (uint32_t pairs = team->pairs; pairs; pairs >>= 1) {
        ecc_par_link *a = &team->links[high][low], *b = &team->links[low][high];
        if (pairs & 1) {
            opens ? ecc_par_link_open(a, b) : ecc_par_link_close(*a, *b);
        }
        if (++low == high) {
            high++;
            low = 0;
        }
    }
}

void ecc_par_team_open(ecc_par_team *team, const ecc_field *field, ecc_word *registers,
                       uint32_t pairs) {
    team->field = field;
    team->registers = registers;
    team->pairs = pairs;
    for_each_link(team, 1);
}

void ecc_par_team_close(ecc_par_team *team) {
    for_each_link(team, 0);
}

#if ECC_ASSEMBLY

#define DECLARE(name, number)                                                                      \
    const ecc_step *ecc_##name##_run_signalling(const ecc_step *, ecc_word *, const uint8_t *,     \
                                                unsigned, const ecc_par_link *);
ECC_FOR_EACH_FIELD(DECLARE)

#endif

/* Runs one list of steps, and returns the next. */
static const ecc_step *run_list(const ecc_par_team *team, const ecc_par_link *links,
                                const ecc_step *list, const uint8_t *digits, unsigned runs) {
    const ecc_step *step = list;
#if ECC_ASSEMBLY
#define CALL(name, number)                                                                         \
    case number:                                                                                   \
        step = ecc_##name##_run_signalling(list, team->registers, digits, runs, links);            \
        break;
    switch (ecc_field_number(team->field)) { ECC_FOR_EACH_FIELD(CALL) }
    return step;
#else
    for (unsigned run = 0; run < runs; run++) {
        for (step = list; step->op != ECC_OP_END; step++) {
            ecc_step work = *step;
            const ecc_step lists = work.op & ECC_OP_HAS_PEERS ? *++step : (ecc_step){0, 0, 0, 0};
            work.op %= ECC_OP_HAS_PEERS;
            for (unsigned peers = 256U * lists.r + lists.op; peers; peers >>= 4) {
                ecc_par_wait(links[peers % 16 - 1]);
            }
            ecc_portable_step(team->field, &work, team->registers, digits[run]);
            for (unsigned peers = 256U * lists.b + lists.a; peers; peers >>= 4) {
                ecc_par_signal(links[peers % 16 - 1]);
            }
        }
    }
    return step + 1;
#endif
}

void ecc_par_team_follow(const ecc_par_team *team, unsigned index, const ecc_par_schedule *schedule,
                         const uint8_t *digits, unsigned runs) {
    xassert(runs == 1 || (runs > 1 && schedule->is_loop));
    if (index < schedule->cores) {
        const ecc_par_link *links = team->links[index];
        const ecc_step *list =
            run_list(team, links, schedule->steps + schedule->starts[index], digits, 1);
        if (schedule->is_loop) {
            (void)run_list(team, links, run_list(team, links, list, digits, runs), digits, 1);
        }
    }
}

typedef struct {
    ecc_par_team team;
    const ecc_par_schedule *schedule;
    const uint8_t *digits;
    unsigned runs;
} team_job;

void ecc_par_team_task(void *job, unsigned index) {
    const team_job *j = job;
    ecc_par_team_follow(&j->team, index, j->schedule, j->digits, j->runs);
    ecc_wipe_registers();
}

void ecc_par_run(const ecc_field *field, const ecc_par_schedule *schedule, ecc_word *registers,
                 const uint8_t *digits, unsigned runs) {
    team_job job;
    job.schedule = schedule;
    job.digits = digits;
    job.runs = runs;
    ecc_par_team_open(&job.team, field, registers, schedule->pairs);
    ecc_par_fork_team(&job, schedule->cores);
    ecc_par_team_close(&job.team);
}

void ecc_par_run_once(const ecc_field *field, const ecc_par_schedule *schedule,
                      ecc_word *registers) {
    const uint8_t unused = 0;
    ecc_par_run(field, schedule, registers, &unused, 1);
}
