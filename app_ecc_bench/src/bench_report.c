/* Timing, and the records that config.xscope describes. None is sent inside a timed span. */
#include "bench.h"

#include <xscope.h>

static unsigned started, elapsed, empty_span, records;

static void send(unsigned char probe, unsigned value) {
    xscope_int(probe, value);
    records++;
}

__attribute__((noinline)) void bench_start(void) {
    started = bench_now();
}

__attribute__((noinline)) void bench_stop(void) {
    elapsed = bench_now() - started; /* right across a wrap of the timer too */
}

void bench_open(void) {
    xscope_mode_lossless();
    BENCH_TIMED((void)0);
    empty_span = elapsed;
}

void bench_report(const bench_case *c, ecc_status status, const uint8_t *result, size_t size) {
    size = status == ECC_OK ? size : 0;
    send(CASE, c->number);
    send(TICKS, elapsed - empty_span);
    send(SIZE, (unsigned)size);
    for (size_t start = 0; start < size; start += 4) {
        unsigned word = 0;
        for (size_t i = start; i < start + 4; i++) {
            word = word << 8 | (i < size ? result[i] : 0);
        }
        send(DATA, word);
    }
}

void bench_close(void) {
    xscope_int(END, records);
}
