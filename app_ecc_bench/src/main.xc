#include <platform.h>

extern "C" {
void bench_run_plan(void);
}

unsigned bench_now(void) {
    timer reference;
    unsigned ticks;
    reference :> ticks;
    return ticks;
}

int main(void) {
    bench_run_plan();
    return 0;
}
