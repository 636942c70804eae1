/* ecc_par_study_follow(). Which group comes next is not known to the generator, so two cannot
 * overlap: after each, the cores meet. */
#include "ecc_par_chain.h"
#include "ecc_par_study_fork.h"

#if ECC_CONF_STUDY
#include "ecc_par_study.h"

typedef struct {
    ecc_par_team team;
    const ecc_study_chain *chain;
    const ecc_par_script *groups[ECC_GROUPS];
} chain_job;

/* Takes the part of core `index` in every group of the chain. */
void ecc_par_chain_task(void *job, unsigned index) {
    const chain_job *j = job;
    const unsigned place = ecc_par_table_index(j->team.cores, index);
    for (unsigned run = 0; run < j->chain->runs; run++) {
        const ecc_step *list = j->groups[j->chain->groups[run]][place];
        if (list) {
            (void)ecc_par_run_list(list, j->team.members + index, j->chain->digits[run]);
        }
    }
}

ecc_status ecc_par_study_follow(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                const ecc_study_chain *chain, const uint8_t *point,
                                size_t point_size, unsigned cores) {
    enum {
        MOST = ECC_PAR_TEAM_CORES < ECC_GROUP_MAX_CORES ? ECC_PAR_TEAM_CORES : ECC_GROUP_MAX_CORES
    };
    ecc_job job;
    ecc_word ECC_ALIGNED registers[ECC_GROUP_REGISTERS * ECC_FE_WORDS];
    chain_job shared;
    if (ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY) != ECC_OK) {
        return ecc_conclude(ECC_ERROR_CORES, result, result_size);
    }
    if (!ecc_par_is_shared(cores)) {
        return ecc_study_follow(curve, result, result_size, chain, point, point_size);
    }
    ECC_TRY(ecc_conclude(
        ecc_chain_prepare(&job, registers, curve, result, result_size, chain, point, point_size),
        result, result_size));
    shared.chain = chain;
    for (unsigned group = 0; group < ECC_GROUPS; group++) {
        shared.groups[group] = ecc_par_group(&job.curve, group);
    }
    cores = ecc_par_at_most(cores, MOST);
    ecc_par_team_open(&shared.team, &job.curve.field, registers, NULL, cores, 0);
    ecc_par_fork_chain(&shared, cores);
    ecc_par_team_close(&shared.team);
    return ecc_chain_finish(&job, registers, result, chain);
}

#endif
