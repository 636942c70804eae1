/* The published methods that have functions of their own. */
#include "bench_api.h"

#if ECC_CONF_STUDY
#include "bench_teams.h"
#include "ecc_par_gf163.h"
#include "ecc_par_study.h"
#include "ecc_par_study_fork.h"

enum { GF163_SIZE = 21 };

#ifdef BENCH_WITHOUT_PAR /* a processor that has no lib_ecc_par to link */
#define HAS_CORES 0
#else
#define HAS_CORES 1
#endif

typedef struct {
    const bench_case *c;
    size_t size;
    ecc_par_gf163 shared;
    ecc_par_team team;
} gf163_job;

/* The input is as in bench_arithmetic.c. The option is an ecc_study_product. */
static void load_gf163(gf163_job *j) {
    const uint8_t *a = j->c->input, *b = a + GF163_SIZE;
    const ecc_status status = ecc_gf163_prepare(&j->shared.job, a, j->size, a, GF163_SIZE, b,
                                                GF163_SIZE, (ecc_study_product)j->c->option);
    xassert(status == ECC_OK);
    if (HAS_CORES) {
        ecc_par_gf163_share(&j->shared, j->c->cores);
    }
}

/* With the workers already waiting, as in bench_splits.c. */
void bench_gf163_task(void *job, unsigned index) {
    gf163_job *j = job;
    const ecc_par_link *links = j->team.members[index].links;
    if (index > 0) {
        ecc_par_wait(links[0]);
        ecc_par_gf163_task(&j->shared, index);
        ecc_par_signal(links[0]);
        return;
    }
    load_gf163(j);
    bench_start();
    for (unsigned peer = 1; peer < j->team.cores; peer++) {
        ecc_par_signal(links[peer]);
    }
    ecc_par_gf163_task(&j->shared, 0);
    for (unsigned peer = 1; peer < j->team.cores; peer++) {
        ecc_par_wait(links[peer]);
    }
    ecc_par_gf163_finish(&j->shared);
    bench_stop();
}

static void multiply_gf163(const bench_case *c, size_t size) {
    gf163_job job;
    uint8_t result[6 * GF163_SIZE] = {0};
    job.c = c;
    job.size = size;
    if (HAS_CORES && c->split == ECC_SPLIT_COLUMNS) {
        ecc_par_team_open(&job.team, NULL, NULL, NULL, c->cores, c->cores);
        bench_fork_gf163(&job, c->cores);
        ecc_par_team_close(&job.team);
    } else if (HAS_CORES && c->cores > 1) {
        load_gf163(&job);
        BENCH_TIMED(ecc_par_gf163_multiply(&job.shared));
    } else {
        load_gf163(&job);
        BENCH_TIMED(ecc_gf163_multiply(&job.shared.job));
    }
    ecc_gf163_write(&job.shared.job, result);
    bench_report(c, ECC_OK, result, size == GF163_SIZE ? sizeof result : size);
}

void bench_gf163_field_mul(const bench_case *c) {
    multiply_gf163(c, GF163_SIZE);
}

void bench_gf163_poly_mul(const bench_case *c) {
    multiply_gf163(c, 2 * GF163_SIZE - 1);
}

#define BITWISE(name, function)                                                                    \
    void bench_gf163_##name(const bench_case *c) {                                                 \
        gf163_job job;                                                                             \
        uint8_t result[6 * GF163_SIZE] = {0};                                                      \
        job.c = c;                                                                                 \
        job.size = GF163_SIZE;                                                                     \
        load_gf163(&job);                                                                          \
        BENCH_TIMED(function(&job.shared.job));                                                    \
        ecc_gf163_write(&job.shared.job, result);                                                  \
        bench_report(c, ECC_OK, result, sizeof result);                                            \
    }

BITWISE(field_sqr, ecc_gf163_bitwise_square)
BITWISE(field_add, ecc_gf163_bitwise_add)

/* The scalar is as long as a coordinate, and follows the point. */
void bench_any_multiple(const bench_case *c) {
    const bench_input in = bench_read_input(c);
    const uint8_t *point = c->input, *scalar = point + in.point;
    uint8_t result[BENCH_MAX_RESULT];
    ecc_status status;
    if (HAS_CORES && c->split != 0) {
        BENCH_TIMED(status = ecc_par_study_any_multiple_var(c->curve, result, in.point, scalar,
                                                            in.coordinate, point, in.point,
                                                            (ecc_par_split)c->split, c->cores));
    } else {
        BENCH_TIMED(status = ecc_study_any_multiple_var(c->curve, result, in.point, scalar,
                                                        in.coordinate, point, in.point));
    }
    bench_report(c, status, result, in.point);
}

/* The option is 4 times an ecc_study_method, plus the size of a group. */
static void run_chain(const bench_case *c, int times_recoding, int times_following) {
    const bench_input in = bench_read_input(c);
    uint8_t result[BENCH_MAX_RESULT];
    ecc_study_chain chain;
    bench_start();
    ecc_status status = ecc_study_recode(c->curve, &chain, in.key, in.scalar,
                                         (ecc_study_method)(c->option / 4), c->option % 4);
    bench_stop();
    if (!times_recoding) {
        bench_start();
    }
    if (status == ECC_OK) {
        status = ecc_par_study_follow(c->curve, result, in.point, &chain, in.public_key, in.point,
                                      c->cores);
    }
    if (times_following) {
        bench_stop();
    }
    bench_report(c, status, result, in.point);
}

void bench_chain_recode(const bench_case *c) {
    run_chain(c, 1, 0);
}

/* The search for a Euclidean chain dwarfs the multiplication, so it is only timed apart. */
void bench_chain_scalar_mul(const bench_case *c) {
    run_chain(c, c->option / 4 != ECC_EUCLID_CHAIN_VAR, 1);
}

#endif
