/* The input and the result of a field or point operation: the registers X1 to Z2, as bytes. */
#ifndef BENCH_ARITHMETIC_H
#define BENCH_ARITHMETIC_H

#include "bench.h"
#include "ecc_point.h"

void bench_load_curve(const bench_case *c, ecc_curve *curve);
void bench_load_registers(const bench_case *c, const ecc_curve *curve, ecc_word *registers);
void bench_report_registers(const bench_case *c, const ecc_curve *curve, ecc_word *registers);

#endif
