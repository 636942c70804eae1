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

static void test_the_scalars_at_each_end(void) {
    for (int small = -3; small <= 3; small++) {
        choose(small);
        AGREES(ecc_study_ladder, point_size);
        AGREES(ecc_study_double_add_var, point_size);
        AGREES(ecc_par_study_ladder, point_size, ECC_SPLIT_SCHEDULED, 4);
    }
}

static void test_each_split(void) {
    for (ecc_par_split split = ECC_SPLIT_COLUMNS; split <= ECC_SPLIT_SCHEDULED; split++) {
        choose(0);
        AGREES(ecc_par_study_ladder, point_size, split, 3);
        AGREES(ecc_par_study_scalar_mul, point_size, split, 2);
        choose(0x5a5);
        for (unsigned cores = 1; cores <= ECC_PAR_CONF_MAX_CORES; cores++) {
            AGREES(ecc_par_study_double_add_var, point_size, split, cores);
        }
    }
    REFUSED(ECC_ERROR_CORES, ecc_par_study_ladder(id, actual, point_size, key, scalar_size, point,
                                                  point_size, (ecc_par_split)0, 4));
    ALL(0, actual, point_size);
}

void run_tests(void) {
    RUN_TEST(test_the_scalars_at_each_end);
    RUN_TEST(test_each_split);
}
