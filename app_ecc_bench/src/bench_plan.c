#include "bench.h"

/* Defines BENCH_PLAN(CASE), which gives CASE each case's function and then its members. */
#ifdef BENCH_HOST_PLAN
#include "bench_plan.h"
#else
#include "generated/bench_built_in_plan.h"
#endif

#define RUN(function, ...)                                                                         \
    {                                                                                              \
        void function(const bench_case *c);                                                        \
        const bench_case c = {__VA_ARGS__};                                                        \
        function(&c);                                                                              \
    }

int bench_run_plan(void) {
    bench_open();
    BENCH_PLAN(RUN)
    return bench_close();
}
