/* One field or point operation on several cores.
 *
 * Unless the split is a forked one, the workers are already waiting, as they are in the middle of a
 * scalar multiplication. The lead loads its input inside the `par`, which gives them the time. */
#include "bench_arithmetic.h"
#include "bench_teams.h"
#include "ecc_par_forked.h"
#include "ecc_par_splitter.h"

typedef struct {
    const bench_case *c;
    ecc_curve curve;
    unsigned op; /* of a product */
    ecc_par_splitter splitter;
} operation;

static void load(operation *o) {
    bench_load_registers(o->c, &o->curve, o->splitter.registers);
}

static void finish(operation *o) {
    ecc_par_splitter_close(&o->splitter);
    bench_report_registers(o->c, &o->curve, o->splitter.registers);
}

static const uint8_t no_digit = 0;

void bench_formula_task(void *job, unsigned index) {
    operation *o = job;
    const ecc_par_script script = o->splitter.scripts[0][index];
    const ecc_par_member *member = o->splitter.team.members + index;
    if (index == 0) {
        load(o);
        BENCH_TIMED(ecc_par_run_script(script, member, &no_digit, 1));
    } else if (script) {
        ecc_par_run_script(script, member, &no_digit, 1);
    }
}

static void run_formula(operation *o, const ecc_par_split_scripts *scripts) {
    ecc_par_splitter_open(&o->splitter, &o->curve.field, scripts, 1, (ecc_par_split)o->c->split,
                          o->c->cores);
    bench_fork_formula(o, o->splitter.team.cores);
    finish(o);
}

#define FORMULA(name, program)                                                                     \
    void bench_split_##name(const bench_case *c) {                                                 \
        operation o;                                                                               \
        o.c = c;                                                                                   \
        bench_load_curve(c, &o.curve);                                                             \
        const ecc_par_split_scripts scripts = ECC_PAR_SPLITS(program, &o.curve);                   \
        run_formula(&o, &scripts);                                                                 \
    }

FORMULA(point_double, double)
FORMULA(point_add, add_affine)
FORMULA(coz_add, coz_add)
FORMULA(coz_addc, coz_addc)

/* X1 = X1 * Y1, or its square. */
#define PRODUCT_TASK(name, lead, help)                                                             \
    void bench_##name##_task(void *job, unsigned index) {                                          \
        operation *o = job;                                                                        \
        const ecc_par_member *member = o->splitter.team.members + index;                           \
        ecc_word *x = member->registers, *y = ecc_register(member->field, x, 1);                   \
        const unsigned op = o->op;                                                                 \
        if (index == 0) {                                                                          \
            load(o);                                                                               \
            BENCH_TIMED(lead(member, op, x, x, y));                                                \
        } else {                                                                                   \
            help(member, op, x, y);                                                                \
        }                                                                                          \
    }

PRODUCT_TASK(product, ecc_par_lead_product, ecc_par_help_product)

/* A product's option is its ECC_OP. */
static void begin_product(operation *o, const bench_case *c) {
    o->c = c;
    o->op = c->option;
    bench_load_curve(c, &o->curve);
}

void bench_split_product(const bench_case *c) {
    operation o;
    ecc_par_splitter *s = &o.splitter;
    begin_product(&o, c);
    ecc_par_columns_open(&s->team, &o.curve.field, s->registers, s->products, c->cores);
    bench_fork_product(&o, c->cores);
    finish(&o);
}

#if ECC_CONF_STUDY

static void run_forked_formula(operation *o, const ecc_par_forked_lists *lists) {
    ecc_par_forked_open(&o->splitter, &o->curve.field, lists, 1, (ecc_par_split)o->c->split,
                        o->c->cores);
    load(o);
    BENCH_TIMED(ecc_par_forked_run(&o->splitter, NULL, &no_digit, 1));
    bench_report_registers(o->c, &o->curve, o->splitter.registers);
}

#define FORKED_FORMULA(name, program)                                                              \
    void bench_forked_##name(const bench_case *c) {                                                \
        operation o;                                                                               \
        o.c = c;                                                                                   \
        bench_load_curve(c, &o.curve);                                                             \
        const ecc_par_forked_lists lists = ECC_PAR_FORKED(program, &o.curve);                      \
        run_forked_formula(&o, &lists);                                                            \
    }

FORKED_FORMULA(point_double, double)
FORKED_FORMULA(point_add, add_affine)
FORKED_FORMULA(coz_add, coz_add)
FORKED_FORMULA(coz_addc, coz_addc)

#define EXPERIMENT(name) FORMULA(own_##name, name) FORKED_FORMULA(own_##name, name)
ECC_FOR_EACH_EXPERIMENT(EXPERIMENT)

void bench_forked_product(const bench_case *c) {
    operation o;
    ecc_par_splitter *s = &o.splitter;
    begin_product(&o, c);
    ecc_par_forked_open(s, &o.curve.field, NULL, 0, ECC_SPLIT_COLUMNS_FORKED, c->cores);
    ecc_word *x = s->registers, *y = ecc_register(&o.curve.field, x, 1);
    load(&o);
    BENCH_TIMED(ecc_par_fork_product(s->team.members, o.op, x, x, y));
    bench_report_registers(c, &o.curve, s->registers);
}

PRODUCT_TASK(comba, ecc_par_comba_lead, ecc_par_comba_help)

void bench_comba_share_task(void *job, unsigned index) {
    operation *o = job;
    ecc_word *x = o->splitter.registers, *y = ecc_register(&o->curve.field, x, 1);
    ecc_par_comba_share(&o->curve.field, o->op, o->splitter.products, x, y, index, o->c->cores);
}

/* On one core it is the same loops, with no `par`. */
void bench_comba_product(const bench_case *c) {
    operation o;
    ecc_par_splitter *s = &o.splitter;
    begin_product(&o, c);
    ecc_par_team_open(&s->team, &o.curve.field, s->registers, s->products, c->cores, c->cores);
    if (c->split == ECC_SPLIT_COLUMNS) {
        bench_fork_comba(&o, c->cores);
    } else {
        load(&o);
        BENCH_TIMED(bench_fork_comba_share(&o, c->cores);
                    ecc_par_comba_merge(&o.curve.field, s->registers, s->products, c->cores));
    }
    finish(&o);
}

#endif
