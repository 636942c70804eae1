/* What a main() with tasks on two tiles needs. Each tile starts with its channel end 0 joined to
 * the other's (xs1_join() in the simulator), and they trade the ids of their other ends over that.
 */
#include <xc_runtime.h>

#include "host.h"

static __xc_chanend first_end(__xc_chanend any) {
    return any & ~0xff00U;
}

void __xc_connect(__xc_chanend *end) {
    __xc_chanend own;
    __asm__ volatile("getr %0, 2\necallf %0" : "=r"(own));
    const __xc_chanend first = first_end(own);
    __xc_stream_out(first, own);
    const __xc_chanend other = __xc_stream_in(first);
    __asm__ volatile("outct res[%0], 1\nchkct res[%0], 1" : : "r"(first));
    __asm__ volatile("setd res[%0], %1" : : "r"(own), "r"(other));
    *end = own;
}

void __xc_connected(void) {
    __xc_chanend any;
    __asm__ volatile("getr %0, 2" : "=r"(any));
    __asm__ volatile("freer res[%0]\nfreer res[%1]" : : "r"(any), "r"(first_end(any)));
}

void __xc_tile_done(void) {
    _DoSyscall(CALL_DONE, 0, 0, 0);
    __builtin_trap();
}
