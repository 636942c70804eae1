#include "ecc_par_relay.h"

#if ECC_CONF_STUDY
#include "ecc_par_mul.h"
#include "ecc_par_study.h"

typedef struct {
    ecc_par_team team;
    const ecc_par_schedule *const *schedules;
    const uint8_t *choices, *digits;
    unsigned runs, cores;
} relay;

static void meet(const relay *r, unsigned index) {
    const ecc_par_link *links = r->team.links[index];
    if (index > 0) {
        ecc_par_signal(links[0]);
        ecc_par_wait(links[0]);
        return;
    }
    for (unsigned peer = 1; peer < r->cores; peer++) {
        ecc_par_wait(links[peer]);
    }
    for (unsigned peer = 1; peer < r->cores; peer++) {
        ecc_par_signal(links[peer]);
    }
}

void ecc_par_relay_task(void *job, unsigned index) {
    const relay *r = job;
    for (unsigned i = 0; i < r->runs; i++) {
        ecc_par_team_follow(&r->team, index, r->schedules[r->choices[i]], r->digits + i, 1);
        meet(r, index);
    }
}

void ecc_par_relay(const ecc_field *field, ecc_word *registers,
                   const ecc_par_schedule *const *schedules, unsigned count, const uint8_t *choices,
                   const uint8_t *digits, unsigned runs) {
    relay r;
    uint32_t pairs = 0;
    r.schedules = schedules;
    r.choices = choices;
    r.digits = digits;
    r.runs = runs;
    r.cores = 1;
    for (unsigned i = 0; i < count; i++) {
        if (schedules[i]) {
            pairs |= schedules[i]->pairs;
            r.cores = schedules[i]->cores > r.cores ? schedules[i]->cores : r.cores;
        }
    }
    for (unsigned peer = 1; peer < r.cores; peer++) {
        pairs |= (uint32_t)1 << peer * (peer - 1) / 2;
    }
    ecc_par_team_open(&r.team, field, registers, pairs);
    ecc_par_fork_relay(&r, r.cores);
    ecc_par_team_close(&r.team);
}

ecc_status ecc_par_study_follow(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                const ecc_study_chain *chain, const uint8_t *point,
                                size_t point_size, unsigned cores) {
    ecc_job job;
    ecc_word registers[ECC_GROUP_REGISTERS * ECC_FE_WORDS];
    const ecc_par_schedule *schedules[ECC_GROUPS];
    if (cores == 0) {
        return ecc_conclude(ECC_ERROR_CORES, result, result_size);
    }
    if (!ecc_par_is_shared(cores)) {
        return ecc_study_follow(curve, result, result_size, chain, point, point_size);
    }
    ECC_TRY(ecc_conclude(
        ecc_chain_prepare(&job, registers, curve, result, result_size, chain, point, point_size),
        result, result_size));
    cores = ecc_par_cap(cores < ECC_GROUP_MAX_CORES ? cores : ECC_GROUP_MAX_CORES);
    for (unsigned group = 0; group < ECC_GROUPS; group++) {
        schedules[group] = ecc_par_group_schedule(&job.curve, group, cores);
    }
    ecc_par_relay(&job.curve.field, registers, schedules, ECC_GROUPS, chain->groups, chain->digits,
                  chain->runs);
    return ecc_chain_finish(&job, registers, result, chain);
}

#endif
