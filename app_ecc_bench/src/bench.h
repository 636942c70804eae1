/* The benchmark's cases. Each times one operation, and then sends the ticks and the result.
 *
 * With BENCH_HOST_PLAN, the host chooses the cases and their inputs (bench_plan.h), and recomputes
 * every result. Without it, a built-in plan runs, checks itself and prints a table. There is a
 * function for each method, so that an image holds only the code that it times. */
#ifndef BENCH_H
#define BENCH_H

#include "ecc_par.h"

typedef struct {
    uint32_t number;
    ecc_curve_id curve;
    unsigned split; /* an ecc_par_split, or 0 for none */
    unsigned cores;
    unsigned option; /* for a function that runs several methods */
    const uint8_t *input;
#ifndef BENCH_HOST_PLAN
    const char *label;     /* starts with a space if the row above is its baseline */
    const uint8_t *answer; /* what the result starts with */
    unsigned answer_size;
#endif
} bench_case;

/* The reference timer, at 100 MHz (main.xc). On other processors, a count of cycles. */
uint32_t bench_now(void);

/* bench_report.c */

void bench_open(void);
/* Returns how many results the firmware itself found wrong. */
int bench_close(void);

/* The ticks between these two, less those of an empty span, go into the next report. */
void bench_start(void);
void bench_stop(void);

/* A call that failed is reported with no result. */
void bench_report(const bench_case *c, ecc_status status, const uint8_t *result, size_t size);

/* bench_table.c. Returns 1 if the result is wrong. */
int bench_print_row(const bench_case *c, uint32_t ticks, const uint8_t *result, size_t size);

#define BENCH_TIMED(statement)                                                                     \
    do {                                                                                           \
        bench_start();                                                                             \
        statement;                                                                                 \
        bench_stop();                                                                              \
    } while (0)

#endif
