/* The published methods that have functions of their own. */
#include "bench_api.h"

#if ECC_CONF_STUDY
#include "ecc_par_gf163.h"

/* The input is as in bench_arithmetic.c. The option is an ecc_study_product. */
static void multiply_gf163(const bench_case *c, size_t size) {
    enum { ELEMENT_SIZE = 21 };
    ecc_par_gf163 shared;
    uint8_t result[6 * ELEMENT_SIZE] = {0};
    const ecc_status status =
        ecc_gf163_prepare(&shared.job, result, size, c->input, ELEMENT_SIZE,
                          c->input + ELEMENT_SIZE, ELEMENT_SIZE, (ecc_study_product)c->option);
    xassert(status == ECC_OK);
    if (c->cores > 1) {
        ecc_par_gf163_share(&shared, c->cores);
        BENCH_TIMED(ecc_par_gf163_multiply(&shared));
    } else {
        BENCH_TIMED(ecc_gf163_multiply(&shared.job));
    }
    ecc_gf163_write(&shared.job, result);
    bench_report(c, status, result, size == ELEMENT_SIZE ? sizeof result : size);
}

void bench_gf163_field_mul(const bench_case *c) {
    multiply_gf163(c, 21);
}

void bench_gf163_poly_mul(const bench_case *c) {
    multiply_gf163(c, 41);
}

/* The scalar is as long as a coordinate, and follows the point. */
void bench_any_multiple(const bench_case *c) {
    const bench_input in = bench_read_input(c);
    const uint8_t *point = c->input, *scalar = point + in.point;
    uint8_t result[BENCH_MAX_RESULT];
    ecc_status status;
    if (c->cores > 1) {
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
