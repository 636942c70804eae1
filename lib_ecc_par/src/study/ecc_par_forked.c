#include "ecc_par_forked.h"
#include "ecc_par_columns.h"
#include "ecc_par_lists.h"
#include "ecc_par_study_fork.h"

#if ECC_CONF_STUDY

typedef struct {
    const ecc_par_member *lead;
    unsigned op;
    const ecc_word *a, *b;
} product_job;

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

static void run_columns(const ecc_par_member *lead, const ecc_step *step, uint8_t digit) {
    for (; step->op != ECC_OP_END; step++) {
        ecc_word *r = ecc_register(lead->field, lead->registers, step->r);
        const ecc_word *a = ecc_register(lead->field, lead->registers, step->a);
        const ecc_word *b = ecc_register(lead->field, lead->registers, step->b);
        if (ecc_par_can_share(lead->field, step->op)) {
            ecc_par_fork_product(lead, step->op, r, a, b);
        } else if (step->op <= ECC_OP_COPY) {
            ecc_fe_apply(lead->field, r, a, b, step->op);
        } else {
            const ecc_step alone[] = {*step, {ECC_OP_END, 0, 0, 0}};
            ecc_run_steps(lead->field, alone, lead->registers, &digit, 1);
        }
    }
}

typedef struct {
    const ecc_par_member *lead;
    const ecc_step **places[ECC_PAR_WIDEST]; /* of the lists that have steps in this stage */
    uint8_t digit;
} stage_job;

static int ends_a_stage(const ecc_step *step) {
    return step->op == ECC_OP_MEET || step->op == ECC_OP_END;
}

#if ECC_HAS_SCRIPTS

#define DECLARE(name, number)                                                                      \
    const ecc_step *ecc_##name##_run_stage(const ecc_step *, ecc_word *, const uint8_t *, unsigned);
ECC_FOR_EACH_FIELD(DECLARE)

/* Takes at least one step, and returns the first that it has not taken. */
static const ecc_step *take_steps(const stage_job *j, const ecc_step *step) {
#define CALL(name, number)                                                                         \
    case number: return ecc_##name##_run_stage(step, j->lead->registers, &j->digit, 1) - 1;
    if (!(step->op & ECC_OP_SHARE)) {
        switch (ecc_field_number(j->lead->field)) { ECC_FOR_EACH_FIELD(CALL) }
    }
    return ecc_par_take_step(j->lead, step, j->digit);
}

#else
#define take_steps(j, step) ecc_par_take_step((j)->lead, step, (j)->digit)
#endif

void ecc_par_stage_task(void *job, unsigned index) {
    const stage_job *j = job;
    const ecc_step *step = *j->places[index];
    do {
        step = take_steps(j, step);
    } while (!ends_a_stage(step));
    *j->places[index] = step + (step->op == ECC_OP_MEET);
    ecc_wipe_registers();
}

static const ecc_step *body_of(const ecc_step *script) {
    static const ecc_step idle = {ECC_OP_END, 0, 0, 0};
    while (script && script->op != ECC_OP_END) {
        script = ecc_par_next_step(script);
    }
    return script ? script + 1 : &idle;
}

/* Some core has work in every stage. One that has it alone needs no `par`. */
static void run_stages(const ecc_par_team *team, const ecc_par_script *scripts, uint8_t digit) {
    const ecc_step *places[ECC_PAR_WIDEST];
    stage_job job;
    job.lead = team->members;
    job.digit = digit;
    xassert(team->cores <= ECC_PAR_WIDEST);
    for (unsigned core = 0; core < team->cores; core++) {
        places[core] = body_of(scripts[core]);
    }
    for (;;) {
        unsigned busy = 0;
        for (unsigned core = 0; core < team->cores; core++) {
            if (places[core]->op == ECC_OP_MEET) {
                places[core]++;
            } else if (places[core]->op != ECC_OP_END) {
                job.places[busy++] = places + core;
            }
        }
        if (busy == 0) {
            return;
        }
        ecc_par_fork_stage(&job, busy);
    }
}

void ecc_par_run_forked(const ecc_par_team *team, const ecc_par_work *work) {
    for (unsigned run = 0; run < work->runs; run++) {
        const ecc_par_script *scripts = work->formulas[work->choices ? work->choices[run] : 0];
        if (team->members->sharers) {
            run_columns(team->members, scripts[0], work->digits[run]);
        } else {
            run_stages(team, scripts, work->digits[run]);
        }
    }
}

#endif
