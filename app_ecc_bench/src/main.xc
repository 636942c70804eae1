#include <platform.h>
#include <stdint.h>

extern "C" {
int bench_run_plan(void);
}

uint32_t bench_now(void) {
    timer reference;
    unsigned ticks;
    reference :> ticks;
    return ticks;
}

int main(void) {
    return bench_run_plan();
}
