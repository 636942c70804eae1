/* The input of a whole call. */
#ifndef BENCH_API_H
#define BENCH_API_H

#include "bench.h"
#include "ecc_curve.h"

enum { BENCH_DIGEST_SIZE = 32, BENCH_MAX_RESULT = sizeof(ecc_word) * 3 * ECC_MAX_WORDS + 1 };

/* The sizes of a curve's objects, and the parts of an input: private key, public key, digest and
 * signature. Key generation takes its entropy from the start. */
typedef struct {
    size_t scalar, coordinate, point;
    const uint8_t *key, *public_key, *digest, *signature;
} bench_input;

static inline bench_input bench_read_input(const bench_case *c) {
    ecc_curve curve;
    const int is_enabled = ecc_curve_load(&curve, (int)c->curve);
    xassert(is_enabled);
    bench_input in = {
        curve.order_size, curve.field.size, 1 + 2U * curve.field.size, c->input, 0, 0, 0};
    in.public_key = in.key + in.scalar;
    in.digest = in.public_key + in.point;
    in.signature = in.digest + BENCH_DIGEST_SIZE;
    return in;
}

#endif
