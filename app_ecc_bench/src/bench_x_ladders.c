/* The x-only ladders and their fields. The input is two elements and then a scalar. */
#include "bench.h"

#if ECC_CONF_STUDY
#include "ecc_study.h"
#include "ecc_x_field.h"

static void load(const bench_case *c, ecc_x_curve *curve, const ecc_x_curve *rom, ecc_word *a,
                 ecc_word *b) {
    ecc_rom_copy(curve, rom, sizeof *curve);
    const int is_valid = ecc_x_from_bytes_var(curve, a, c->input) &&
                         ecc_x_from_bytes_var(curve, b, c->input + curve->size);
    xassert(is_valid);
}

/* For a field operation, the option is its number. */
#define DEFINE_CASES(name)                                                                         \
    void bench_x_field_##name(const bench_case *c) {                                               \
        const unsigned op = c->option;                                                             \
        ecc_x_curve curve;                                                                         \
        ecc_x_number a, b;                                                                         \
        uint8_t result[sizeof a];                                                                  \
        load(c, &curve, &ecc_x_##name, a, b);                                                      \
        BENCH_TIMED(ECC_X_CALL(name, apply, &curve, a, a, b, op));                                 \
        ecc_words_to_bytes(result, curve.size, a);                                                 \
        bench_report(c, ECC_OK, result, curve.size);                                               \
    }                                                                                              \
                                                                                                   \
    void bench_x_ladder_##name(const bench_case *c) {                                              \
        ecc_x_curve curve;                                                                         \
        uint8_t result[sizeof(ecc_x_number)];                                                      \
        ecc_status status;                                                                         \
        ecc_rom_copy(&curve, &ecc_x_##name, sizeof curve);                                         \
        const size_t size = curve.size;                                                            \
        BENCH_TIMED(status = ecc_study_x_ladder_##name(result, size, c->input + 2 * size,          \
                                                       curve.order_size, c->input, size));         \
        bench_report(c, status, result, size);                                                     \
    }

ECC_FOR_EACH_X_CURVE(DEFINE_CASES)

#endif
