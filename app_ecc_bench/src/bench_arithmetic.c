/* Field and point operations on one core. */
#include "bench_arithmetic.h"

enum { EXCHANGED = ECC_Z2 + 1 };

void bench_load_curve(const bench_case *c, ecc_curve *curve) {
    const int is_enabled = ecc_curve_load(curve, (int)c->curve);
    xassert(is_enabled);
}

void bench_load_registers(const bench_case *c, const ecc_curve *curve, ecc_word *registers) {
    for (unsigned i = 0; i < EXCHANGED; i++) {
        const int is_valid =
            ecc_fe_from_bytes_var(&curve->field, ecc_register(&curve->field, registers, i),
                                  c->input + (size_t)i * curve->field.size);
        xassert(is_valid);
    }
    ecc_point_prepare_registers(curve, registers);
}

void bench_report_registers(const bench_case *c, const ecc_curve *curve, ecc_word *registers) {
    const size_t size = curve->field.size;
    uint8_t result[EXCHANGED * sizeof(ecc_fe)];
    for (unsigned i = 0; i < EXCHANGED; i++) {
        ecc_fe_to_bytes(&curve->field, result + i * size,
                        ecc_register(&curve->field, registers, i));
    }
    bench_report(c, ECC_OK, result, EXCHANGED * size);
}

#define ON_ONE_CORE(name, before, statement)                                                       \
    void bench_##name(const bench_case *c) {                                                       \
        ecc_curve loaded;                                                                          \
        const ecc_curve *curve = &loaded;                                                          \
        const ecc_field *field = &loaded.field;                                                    \
        ecc_word ECC_ALIGNED registers[ECC_REGISTERS * ECC_FE_WORDS];                              \
        bench_load_curve(c, &loaded);                                                              \
        bench_load_registers(c, curve, registers);                                                 \
        before;                                                                                    \
        BENCH_TIMED(statement);                                                                    \
        bench_report_registers(c, curve, registers);                                               \
    }

#define FIELD_OP(name, statement) ON_ONE_CORE(name, (void)0, statement)
FIELD_OP(field_mul, ecc_fe_mul(field, ECC_REG(X1), ECC_REG(X1), ECC_REG(Y1)))
FIELD_OP(field_sqr, ecc_fe_sqr(field, ECC_REG(X1), ECC_REG(X1)))
FIELD_OP(field_add, ecc_fe_add(field, ECC_REG(X1), ECC_REG(X1), ECC_REG(Y1)))
FIELD_OP(field_inv, ecc_fe_invert(field, ECC_REG(X1), ECC_REG(X1)))

/* As on several cores, the program is found before the timing starts. */
#define POINT_OP(name, formula)                                                                    \
    ON_ONE_CORE(name, const ecc_program *program = ecc_program_##formula(curve),                   \
                ecc_run_once(field, program, registers))
POINT_OP(point_double, double)
POINT_OP(point_add, add_affine)
POINT_OP(coz_add, coz_add)
POINT_OP(coz_addc, coz_addc)

#define EXPERIMENT(name) POINT_OP(own_##name, name)
ECC_FOR_EACH_EXPERIMENT(EXPERIMENT)
