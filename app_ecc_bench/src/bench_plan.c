#include "bench.h"

/* Defines BENCH_PLAN(CASE), which gives CASE each case's function and then its members. */
#include "bench_plan.h"

#define RUN(function, ...)                                                                         \
    {                                                                                              \
        void function(const bench_case *c);                                                        \
        const bench_case c = {__VA_ARGS__};                                                        \
        function(&c);                                                                              \
    }

void bench_run_plan(void) {
    bench_open();
    BENCH_PLAN(RUN)
    bench_close();
}
