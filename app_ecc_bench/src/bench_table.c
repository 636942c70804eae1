/* The table that the built-in plan prints, for a run with no host program. */
#include "bench.h"

#ifndef BENCH_HOST_PLAN

#include <print.h>
#include <string.h>

enum { LABEL_WIDTH = 44 };

static void pad(size_t used, size_t width) {
    for (; used < width; used++) {
        printchar(' ');
    }
}

static void print_hundredths(unsigned value) {
    size_t digits = 1;
    for (unsigned rest = value / 1000; rest; rest /= 10) {
        digits++;
    }
    pad(digits, 8);
    printuint(value / 100);
    printstr(value % 100 < 10 ? ".0" : ".");
    printuint(value % 100);
}

int bench_print_row(const bench_case *c, uint32_t ticks, const uint8_t *result, size_t size) {
    static unsigned baseline;
    const int is_wrong = size < c->answer_size || memcmp(result, c->answer, c->answer_size) != 0;
    if (baseline == 0) {
        pad(0, LABEL_WIDTH);
        printstrln("         us   speed-up");
    }
    if (c->label[0] != ' ') {
        baseline = ticks;
    }
    printstr(c->label);
    pad(strlen(c->label), LABEL_WIDTH);
    print_hundredths(ticks); /* a tick is 10 ns */
    print_hundredths(ticks ? 100 * baseline / ticks : 0);
    printstrln(is_wrong ? "  WRONG" : "  right");
    return is_wrong;
}

#endif
