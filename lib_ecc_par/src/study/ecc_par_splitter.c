#include "ecc_par_team.h"

#if ECC_CONF_STUDY
#include "ecc_par_splitter.h"

/* Column i has min(i + 1, 2n - 1 - i) word products, and each core gets about as many. */
void ecc_par_share_columns(uint8_t *bounds, unsigned n, unsigned cores) {
    unsigned column = 0, done = 0;
    for (unsigned index = 0; index < cores; index++) {
        for (; column < 2 * n; column++) {
            const unsigned size = column < n ? column + 1 : 2 * n - 1 - column;
            if ((2 * done + size) * cores > 2 * index * n * n) {
                break;
            }
            done += size;
        }
        bounds[index] = (uint8_t)column;
    }
    bounds[cores] = (uint8_t)(2 * n);
}

void ecc_par_splitter_init(ecc_par_splitter *splitter, const ecc_field *field, ecc_word *registers,
                           ecc_par_split split, unsigned cores) {
    splitter->field = field;
    splitter->registers = registers;
    splitter->split = split;
    splitter->cores = cores;
    for (unsigned n = 1; n <= cores && (split & ECC_SPLIT_COLUMNS); n++) {
        ecc_par_share_columns(splitter->bounds[n - 1], ecc_field_words(field), n);
    }
}

static ecc_word *operand(const ecc_par_splitter *s, unsigned index) {
    return ecc_register(s->field, s->registers, index);
}

/* A binary square has no columns to speak of. */
static int is_product(const ecc_par_splitter *s, const ecc_step *step) {
    return step->op == ECC_OP_MUL || (step->op == ECC_OP_SQR && !ecc_field_is_binary(s->field));
}

static void run_whole_step(const ecc_par_splitter *s, const ecc_step *step) {
    if (step->op <= ECC_OP_COPY) {
        ecc_fe_apply(s->field, operand(s, step->r), operand(s, step->a), operand(s, step->b),
                     step->op);
    } else {
        const ecc_step program[] = {*step, {ECC_OP_END, 0, 0, 0}};
        ecc_run(s->field, program, s->registers, &s->digit, 1);
    }
}

/* Each range of columns has its own accumulator, and its carry is merged after the join. */
static void run_columns(ecc_par_splitter *s, unsigned index) {
    unsigned product = 0, share = index;
    for (; share >= s->cores_per_product; share -= s->cores_per_product) {
        product++;
    }
    xassert(product < sizeof s->products / sizeof *s->products);
    const ecc_step *step = s->steps + product;
    const uint8_t *bounds = s->bounds[s->cores_per_product - 1] + share;
    s->carries[index] = ecc_comba_columns(s->field, s->products[product], operand(s, step->a),
                                          operand(s, step->op == ECC_OP_SQR ? step->a : step->b),
                                          bounds[0], bounds[1]);
}

static void run_reduction(ecc_par_splitter *s, unsigned index) {
    const unsigned shares = s->cores_per_product;
    for (unsigned share = 1; share < shares; share++) {
        ecc_comba_merge(s->field, s->products[index], s->bounds[shares - 1][share],
                        s->carries[index * shares + share - 1]);
    }
    ecc_fe_apply(s->field, operand(s, s->steps[index].r), s->products[index], NULL, ECC_OP_REDUCE);
}

void ecc_par_stage_task(void *job, unsigned index) {
    ecc_par_splitter *s = job;
    if (s->phase == ECC_PAR_COLUMNS) {
        run_columns(s, index);
    } else if (s->phase == ECC_PAR_REDUCTIONS) {
        run_reduction(s, index);
    } else {
        for (; index < s->count; index += s->cores) {
            run_whole_step(s, s->steps + index);
        }
    }
}

static void run_stage(ecc_par_splitter *s, const ecc_step *steps, unsigned count) {
    s->steps = steps;
    s->count = count;
    s->cores_per_product = 1;
    while ((s->cores_per_product + 1) * count <= s->cores) {
        s->cores_per_product++;
    }
    /* A stage's dearest step is its first, and its cheapest its last. */
    if ((s->split & ECC_SPLIT_COLUMNS) && is_product(s, steps) &&
        is_product(s, steps + count - 1) && (s->cores_per_product > 1 || count == 1)) {
        s->phase = ECC_PAR_COLUMNS;
        ecc_par_fork_stage(s, count * s->cores_per_product);
        s->phase = ECC_PAR_REDUCTIONS;
        ecc_par_fork_stage(s, count);
    } else if (count == 1) {
        run_whole_step(s, steps);
    } else {
        s->phase = ECC_PAR_WHOLE_STEPS;
        ecc_par_fork_stage(s, count < s->cores ? count : s->cores);
    }
}

void ecc_par_splitter_run(ecc_par_splitter *splitter, const ecc_par_formula *formula,
                          uint8_t digit) {
    splitter->digit = digit;
    if (ECC_PAR_MAX > 1 && splitter->split == ECC_SPLIT_SCHEDULED) {
        ecc_par_run(splitter->field, formula->schedule, splitter->registers, &digit, 1);
    } else if (splitter->split == ECC_SPLIT_COLUMNS) {
        for (const ecc_step *step = formula->sequential; step->op != ECC_OP_END; step++) {
            run_stage(splitter, step, 1);
        }
    } else {
        for (const ecc_step *stage = formula->stages; stage->op != ECC_OP_END;) {
            unsigned count = 1;
            while (stage[count].op != ECC_OP_END) {
                count++;
            }
            run_stage(splitter, stage, count);
            stage += count + 1;
        }
    }
}

#endif
