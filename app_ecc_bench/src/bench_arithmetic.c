/* Field and point operations. Input and result are both the registers X1 to Z2, as bytes. */
#include "bench.h"
#include "ecc_point.h"

#if ECC_CONF_STUDY
#include "ecc_par_splitter.h"
#endif

enum { EXCHANGED = ECC_Z2 + 1 };

static void load(const bench_case *c, ecc_curve *curve, ecc_word *registers) {
    int is_valid = ecc_curve_load(curve, (int)c->curve);
    for (unsigned i = 0; is_valid && i < EXCHANGED; i++) {
        is_valid = ecc_fe_from_bytes_var(&curve->field, ecc_register(&curve->field, registers, i),
                                         c->input + (size_t)i * curve->field.size);
    }
    xassert(is_valid);
    ecc_point_prepare_registers(curve, registers);
}

static void report(const bench_case *c, const ecc_curve *curve, ecc_word *registers) {
    const size_t size = curve->field.size;
    uint8_t result[EXCHANGED * sizeof(ecc_fe)];
    for (unsigned i = 0; i < EXCHANGED; i++) {
        ecc_fe_to_bytes(&curve->field, result + i * size,
                        ecc_register(&curve->field, registers, i));
    }
    bench_report(c, ECC_OK, result, EXCHANGED * size);
}

#define ON_ONE_CORE(name, statement)                                                               \
    void bench_##name(const bench_case *c) {                                                       \
        ecc_curve loaded;                                                                          \
        const ecc_curve *curve = &loaded;                                                          \
        const ecc_field *field = &loaded.field;                                                    \
        ecc_word registers[ECC_REGISTERS * ECC_FE_WORDS];                                          \
        load(c, &loaded, registers);                                                               \
        BENCH_TIMED(statement);                                                                    \
        report(c, curve, registers);                                                               \
    }

ON_ONE_CORE(field_mul, ecc_fe_mul(field, ECC_REG(X1), ECC_REG(X1), ECC_REG(Y1)))
ON_ONE_CORE(field_sqr, ecc_fe_sqr(field, ECC_REG(X1), ECC_REG(X1)))
ON_ONE_CORE(field_add, ecc_fe_add(field, ECC_REG(X1), ECC_REG(X1), ECC_REG(Y1)))
ON_ONE_CORE(field_inv, ecc_fe_invert(field, ECC_REG(X1), ECC_REG(X1)))
ON_ONE_CORE(point_double, ecc_run_once(field, ecc_program_double(curve), registers))
ON_ONE_CORE(point_add, ecc_run_once(field, ecc_program_add_affine(curve), registers))
ON_ONE_CORE(coz_add, ecc_run_once(field, ecc_program_coz_add(curve), registers))
ON_ONE_CORE(coz_addc, ecc_run_once(field, ecc_program_coz_addc(curve), registers))

#if ECC_CONF_STUDY

static const ecc_step product[] = {{ECC_OP_MUL, ECC_X1, ECC_X1, ECC_Y1}, {ECC_OP_END, 0, 0, 0}};
static const ecc_step square[] = {{ECC_OP_SQR, ECC_X1, ECC_X1, 0}, {ECC_OP_END, 0, 0, 0}};

#define SPLIT(name, ...)                                                                           \
    void bench_split_##name(const bench_case *c) {                                                 \
        ecc_curve curve;                                                                           \
        ecc_word registers[ECC_PAR_REGISTERS * ECC_FE_WORDS];                                      \
        ecc_par_splitter splitter;                                                                 \
        load(c, &curve, registers);                                                                \
        const ecc_par_formula formula = __VA_ARGS__;                                               \
        ecc_par_splitter_init(&splitter, &curve.field, registers,                                  \
                              c->split ? (ecc_par_split)c->split : ECC_SPLIT_COLUMNS, c->cores);   \
        BENCH_TIMED(ecc_par_splitter_run(&splitter, &formula, 0));                                 \
        report(c, &curve, registers);                                                              \
    }

SPLIT(field_mul, {product, NULL, NULL})
SPLIT(field_sqr, {square, NULL, NULL})
SPLIT(point_double, ECC_PAR_FORMULA(double, &curve, c->cores))
SPLIT(point_add, ECC_PAR_FORMULA(add_affine, &curve, c->cores))
SPLIT(coz_add, ECC_PAR_FORMULA(coz_add, &curve, c->cores))
SPLIT(coz_addc, ECC_PAR_FORMULA(coz_addc, &curve, c->cores))

#endif
