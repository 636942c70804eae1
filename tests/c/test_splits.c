/* Every method in every split gives the same point. */
#include "ecc_par_study.h"
#include "support.h"

static uint8_t key[MAX_SCALAR], point[MAX_POINT], expected[MAX_POINT], actual[MAX_POINT];

#define AGREES(function, ...)                                                                      \
    do {                                                                                           \
        OK(function(id, actual, point_size, key, scalar_size, point, __VA_ARGS__));                \
        SAME(expected, actual, point_size);                                                        \
    } while (0)

static void choose(int small) {
    generator_bytes(point);
    if (small) {
        small_scalar(key, small);
    } else {
        random_key(key);
    }
    OK(ecc_public_key(id, expected, point_size, key, scalar_size));
}

/* A startKIT has no room for every split of all three methods, so a build may name one. */
#define TESTS(method) (TESTED_METHOD == 0 || TESTED_METHOD == (method))
#ifndef TESTED_METHOD
#define TESTED_METHOD 0
#endif

#define EACH_SPLIT                                                                                 \
    for (ecc_par_split split = ECC_SPLIT_COLUMNS; split <= ECC_SPLIT_COLUMNS_AND_STAGES_FORKED;    \
         split++)

static void test_the_scalars_at_each_end(void) {
    for (int small = -3; small <= 3; small++) {
        choose(small);
        AGREES(ecc_study_ladder, point_size);
        AGREES(ecc_study_double_add_var, point_size);
        AGREES(ecc_par_split_ladder, point_size, ECC_SPLIT_SCHEDULED, 4);
    }
}

#define REFUSES(function, split)                                                                   \
    do {                                                                                           \
        REFUSED(ECC_ERROR_CORES, function(id, actual, point_size, key, scalar_size, point,         \
                                          point_size, (ecc_par_split)(split), 4));                 \
        ALL(0, actual, point_size);                                                                \
    } while (0)

static void test_the_ladder(void) {
    EACH_SPLIT {
        choose(0);
        if (split > ECC_SPLIT_SCHEDULED) {
            AGREES(ecc_par_study_forked_ladder, point_size, split, 2);
            REFUSES(ecc_par_split_ladder, split);
            continue;
        }
        for (unsigned cores = 2; cores <= 5; cores++) {
            AGREES(ecc_par_split_ladder, point_size, split, cores);
        }
        REFUSES(ecc_par_study_forked_ladder, split);
    }
    for (int split = 0; split <= 8; split += 8) {
        REFUSES(ecc_par_split_ladder, split);
        REFUSES(ecc_par_study_forked_ladder, split);
    }
}

static void test_the_default_method(void) {
    for (ecc_par_split split = ECC_SPLIT_COLUMNS; split <= ECC_SPLIT_STAGES_FORKED; split++) {
        const unsigned cores = 4 - split % 3U;
        choose(0);
        if (split > ECC_SPLIT_SCHEDULED) {
            AGREES(ecc_par_study_forked_scalar_mul, point_size, split, cores);
        } else {
            AGREES(ecc_par_split_scalar_mul, point_size, split, cores);
        }
    }
}

static void test_double_and_add(void) {
    choose(0x5a5);
    EACH_SPLIT {
        for (unsigned cores = 1; cores <= ECC_PAR_CONF_MAX_CORES; cores++) {
            AGREES(ecc_par_study_double_add_var, point_size, split, cores);
        }
    }
}

void run_tests(void) {
    if (TESTS(1)) {
        RUN_TEST(test_the_scalars_at_each_end);
        RUN_TEST(test_the_ladder);
    }
    if (TESTS(2)) {
        RUN_TEST(test_the_default_method);
    }
    if (TESTS(3)) {
        RUN_TEST(test_double_and_add);
    }
}
