#include "ecc_par_forked.h"
#include "ecc_interpret.h"
#include "ecc_par_lists.h"
#include "ecc_par_study_fork.h"

#if ECC_CONF_STUDY

ecc_status ecc_par_fit_forked(unsigned *cores, ecc_par_split split) {
    if (!ecc_par_is_forked(split)) {
        return ECC_ERROR_CORES;
    }
    return ecc_par_fit_cores(cores, split == ECC_SPLIT_COLUMNS_FORKED ? ECC_PAR_LINKS_TO_LEAD
                                                                      : ECC_PAR_LINKS_EVERY_WAY);
}

void ecc_par_forked_open(ecc_par_splitter *splitter, const ecc_field *field,
                         const ecc_par_forked_lists *formulas, unsigned count, ecc_par_split split,
                         unsigned cores) {
    const int shares_every_product = split == ECC_SPLIT_COLUMNS_FORKED;
    if (!shares_every_product) {
        cores = ecc_par_at_most(ecc_par_at_most(cores, ECC_PAR_TEAM_CORES), ECC_PAR_STAGE_CORES);
    }
    /* Every core works from the lead's member, and a team of one has no links. */
    ecc_par_team_open(&splitter->team, field, splitter->registers, splitter->products, 1,
                      shares_every_product ? cores : 0);
    splitter->team.cores = cores;
    for (unsigned i = 0; i < count; i++) {
        const ecc_par_forked_lists *formula = formulas + i;
        const int has_columns =
            split == ECC_SPLIT_COLUMNS_AND_STAGES_FORKED && formula->columns_pay >> cores & 1;
        const ecc_par_script *table = has_columns ? formula->column_stages : formula->stages;
        for (unsigned core = 0; core < cores; core++) {
            splitter->scripts[i][core] = shares_every_product || cores == 1
                                             ? formula->steps
                                             : table[ecc_par_table_index(cores, core)];
        }
    }
}

typedef struct {
    const ecc_par_member *lead;
    unsigned op;
    const ecc_word *a, *b;
} product_job;

/* Sums share `index` of the job's product into the lead's buffer. */
void ecc_par_share_task(void *job, unsigned index) {
    const product_job *j = job;
    ecc_par_sum_share(j->lead->field, j->op, j->lead->products, j->a, j->b, index,
                      j->lead->sharers);
    ecc_wipe_registers();
}

void ecc_par_fork_product(const ecc_par_member *lead, unsigned op, ecc_fe r, const ecc_fe a,
                          const ecc_fe b) {
    product_job job = {lead, op, a, b};
    ecc_par_fork_share(&job, lead->sharers);
    ecc_par_merge_shares(lead->field, r, lead->products, lead->sharers);
}

/* Runs a one-core list once on the lead, with a `par` for each product that can be shared. */
static void run_columns(const ecc_par_member *lead, const ecc_step *step, uint8_t digit) {
    for (; step->op != ECC_OP_END; step++) {
        ecc_word *r = ecc_register(lead->field, lead->registers, step->r);
        const ecc_word *a = ecc_register(lead->field, lead->registers, step->a);
        const ecc_word *b = ecc_register(lead->field, lead->registers, step->b);
        if (lead->sharers > 1 && ecc_par_can_share(lead->field, step->op)) {
            ecc_par_fork_product(lead, step->op, r, a, b);
        } else if (step->op <= ECC_OP_COPY) { /* a product, a square, a sum or a copy */
            ecc_fe_apply(lead->field, r, a, b, step->op);
        } else {
            const ecc_step alone[] = {*step, {ECC_OP_END, 0, 0, 0}};
            ecc_run_list_once(lead->field, alone, lead->registers, &digit);
        }
    }
}

typedef struct {
    const ecc_par_member *lead;
    const ecc_step **lists[ECC_PAR_TEAM_CORES]; /* the place of each core that has work now */
    uint8_t digit;
} stage_job;

/* Returns a core's list for the next stage, or NULL if it has no later one.
 * In: `end` is the ECC_OP_END of its list for this stage. */
static const ecc_step *next_stage(const ecc_step *end) {
    return end->r ? end + 1 : NULL;
}

/* Runs one core's list for this stage, and moves that core's place on to its next. */
void ecc_par_stage_task(void *job, unsigned index) {
    const stage_job *j = job;
    *j->lists[index] = next_stage(ecc_par_run_list(*j->lists[index], j->lead, j->digit) - 1);
    ecc_wipe_registers();
}

/* Runs a formula's stages once, each in a `par` of just the cores that have work in it. Some core
 * has work in every stage, and one that has it alone needs no `par`. */
static void run_stages(const ecc_par_team *team, const ecc_par_script *scripts, uint8_t digit) {
    const ecc_step *lists[ECC_PAR_TEAM_CORES];
    stage_job job;
    job.lead = team->members;
    job.digit = digit;
    xassert(team->cores <= ECC_PAR_TEAM_CORES);
    for (unsigned core = 0; core < team->cores; core++) {
        lists[core] = scripts[core];
    }
    for (;;) {
        unsigned busy = 0;
        for (unsigned core = 0; core < team->cores; core++) {
            if (lists[core] && lists[core]->op == ECC_OP_END) {
                lists[core] = next_stage(lists[core]);
            } else if (lists[core]) {
                job.lists[busy++] = lists + core;
            }
        }
        if (busy == 0) {
            return;
        }
        ecc_par_fork_stage(&job, busy);
    }
}

void ecc_par_forked_run(const ecc_par_splitter *splitter, const uint8_t *choices,
                        const uint8_t *digits, unsigned runs) {
    const ecc_par_team *team = &splitter->team;
    for (unsigned run = 0; run < runs; run++) {
        const ecc_par_script *scripts = splitter->scripts[choices ? choices[run] : 0];
        if (team->members->sharers) {
            run_columns(team->members, scripts[0], digits[run]);
        } else {
            run_stages(team, scripts, digits[run]);
        }
    }
}

#endif
