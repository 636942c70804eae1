/* A batch of signatures, of which the second tile verifies half. The tiles share no memory, so each
 * key, digest and signature goes over the channel, inside the timed span. */
#include "bench_tiles.h"
#include "bench_api.h"

enum { BATCH_SIZE = 40, HALF = BATCH_SIZE / 2, ITEM_WORDS = 4 * ECC_MAX_WORDS + 9 };

/* What the other tile is told before each batch. With no cores, there are no more. */
typedef struct {
    uint32_t cores, curve, point_size, signature_size;
} order;

/* An item is a public key, a digest and a signature, with no gaps. */
typedef uint32_t item[ITEM_WORDS];

static void verify(const order *o, item items[], unsigned count, uint32_t *verdicts) {
    ecc_par_signed_digest parts[BATCH_SIZE];
    ecc_status statuses[BATCH_SIZE];
    for (unsigned i = 0; i < count; i++) {
        const uint8_t *key = (const uint8_t *)items[i], *digest = key + o->point_size;
        parts[i] = (ecc_par_signed_digest){key,
                                           o->point_size,
                                           digest,
                                           BENCH_DIGEST_SIZE,
                                           digest + BENCH_DIGEST_SIZE,
                                           o->signature_size};
    }
    const ecc_status first_failure =
        ecc_par_verify_batch((ecc_curve_id)o->curve, statuses, parts, count, o->cores);
    (void)first_failure; /* it is among the statuses */
    for (unsigned i = 0; i < count; i++) {
        verdicts[i] = statuses[i];
    }
}

#if BENCH_TILES > 1

int bench_run_plan(void);

static chanend to_second_tile;

void bench_first_tile(chanend other_tile) {
    const order no_more = {0, 0, 0, 0};
    to_second_tile = other_tile;
    (void)bench_run_plan();
    bench_send(other_tile, &no_more.cores, sizeof no_more / 4);
}

void bench_second_tile(chanend other_tile) {
    static item items[HALF];
    uint32_t verdicts[HALF];
    order o;
    while (bench_receive(other_tile, &o.cores, sizeof o / 4), o.cores) {
        bench_receive(other_tile, items[0], HALF * ITEM_WORDS);
        verify(&o, items, HALF, verdicts);
        bench_send(other_tile, verdicts, HALF);
    }
}

static void verify_all(const order *o, item items[BATCH_SIZE], uint32_t verdicts[BATCH_SIZE]) {
    bench_send(to_second_tile, &o->cores, sizeof *o / 4);
    bench_send(to_second_tile, items[HALF], HALF * ITEM_WORDS);
    verify(o, items, HALF, verdicts);
    bench_receive(to_second_tile, verdicts + HALF, HALF);
}

#else

static void verify_all(const order *o, item items[BATCH_SIZE], uint32_t verdicts[BATCH_SIZE]) {
    verify(o, items, BATCH_SIZE, verdicts);
}

#endif

/* c->cores counts those of both tiles. Every third digest is wrong, so that the halves differ. */
void bench_verify_tiles(const bench_case *c) {
    static item items[BATCH_SIZE];
    const bench_input in = bench_read_input(c);
    const order o = {c->cores / BENCH_TILES, c->curve, (uint32_t)in.point, 2 * (uint32_t)in.scalar};
    uint32_t verdicts[BATCH_SIZE];
    uint8_t result[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        memcpy(items[i], in.public_key, o.point_size + BENCH_DIGEST_SIZE + o.signature_size);
        ((uint8_t *)items[i])[o.point_size] ^= i % 3 == 2;
    }
    BENCH_TIMED(verify_all(&o, items, verdicts));
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        result[i] = (uint8_t)verdicts[i];
    }
    bench_report(c, ECC_OK, result, sizeof result);
}
