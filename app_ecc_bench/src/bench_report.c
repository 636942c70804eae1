/* Timing, and the records that config.xscope describes. None is sent inside a timed span. */
#include "bench.h"

#ifdef BENCH_PRINT_RECORDS /* for tools whose xscope does not work */
#include <print.h>

enum { CASE, TICKS, SIZE, DATA, END };

static void transmit(unsigned char probe, uint32_t value) {
    printstr("record ");
    printuint(probe);
    printchar(' ');
    printuintln(value);
}
#else
#include <xscope.h>

#define transmit xscope_int
#endif

static uint32_t started, elapsed, empty_span, records;
static int wrong_results;

static void send(unsigned char probe, uint32_t value) {
    transmit(probe, value);
    records++;
}

__attribute__((noinline)) void bench_start(void) {
    started = bench_now();
}

__attribute__((noinline)) void bench_stop(void) {
    elapsed = bench_now() - started; /* right across a wrap of the timer too */
}

void bench_open(void) {
#ifndef BENCH_PRINT_RECORDS
    xscope_mode_lossless();
#endif
    BENCH_TIMED((void)0);
    empty_span = elapsed;
}

void bench_report(const bench_case *c, ecc_status status, const uint8_t *result, size_t size) {
    size = status == ECC_OK ? size : 0;
    send(CASE, c->number);
    send(TICKS, elapsed - empty_span);
    send(SIZE, (uint32_t)size);
    for (size_t start = 0; start < size; start += 4) {
        uint32_t word = 0;
        for (size_t i = start; i < start + 4; i++) {
            word = word << 8 | (i < size ? result[i] : 0);
        }
        send(DATA, word);
    }
#ifndef BENCH_HOST_PLAN
    wrong_results += bench_print_row(c, elapsed - empty_span, result, size);
#endif
}

int bench_close(void) {
    transmit(END, records);
#ifndef BENCH_PRINT_RECORDS
    for (unsigned char probe = CASE; probe <= END; probe++) {
        transmit(probe, probe == END ? records : 0); /* see config.xscope */
    }
#endif
    return wrong_results;
}
