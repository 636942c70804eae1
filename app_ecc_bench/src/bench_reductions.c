/* Montgomery's reduction beside NIST's. The input is as in bench_arithmetic.c. */
#include "bench_arithmetic.h"

#if ECC_CONF_STUDY && ECC_HAS_SCRIPTS
#include "ecc_comba.h"
#include "ecc_nist.h"

enum { REPORTED_ELEMENTS = 6 };

/* Only the reduction of X1 * Y1 is timed. */
void bench_field_reduce(const bench_case *c) {
    ecc_curve loaded;
    const ecc_curve *curve = &loaded;
    const ecc_field *field = &loaded.field;
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_product product;
    bench_load_curve(c, &loaded);
    bench_load_registers(c, curve, registers);
    (void)ecc_comba_columns(field, product, ECC_REG(X1), ECC_REG(Y1), 0,
                            2 * ecc_field_words(field));
    BENCH_TIMED(ecc_fe_reduce(field, ECC_REG(X1), product));
    bench_report_registers(c, curve, registers);
}

/* NIST's reduction works on plain numbers, so these are not read as elements. */
#define NIST(name, op, operand)                                                                    \
    void bench_nist_##name(const bench_case *c) {                                                  \
        ecc_curve curve;                                                                           \
        const ecc_field *field = &curve.field;                                                     \
        ecc_word ECC_ALIGNED a[ECC_FE_WORDS], ECC_ALIGNED b[ECC_FE_WORDS];                         \
        ecc_product product;                                                                       \
        uint8_t result[REPORTED_ELEMENTS * sizeof a] = {0};                                        \
        bench_load_curve(c, &curve);                                                               \
        const unsigned words = ecc_field_words(field);                                             \
        ecc_words_from_bytes(a, words, c->input, field->size);                                     \
        ecc_words_from_bytes(b, words, c->input + field->size, field->size);                       \
        (void)ecc_comba_columns(field, product, a, b, 0, 2 * words);                               \
        BENCH_TIMED(ecc_nist_apply(field, a, operand, b, op));                                     \
        ecc_words_to_bytes(result, field->size, a);                                                \
        bench_report(c, ECC_OK, result, (size_t)REPORTED_ELEMENTS * field->size);                  \
    }

NIST(field_reduce, ECC_OP_REDUCE, product)
NIST(field_mul, ECC_OP_MUL, a)

#endif
