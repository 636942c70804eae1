/* Allocation of the channels that a par uses. */
#include <xc_runtime.h>

static __xc_chanend allocate_end(void) {
    __xc_chanend end;
    __asm__ volatile("getr %0, 2\necallf %0" : "=r"(end));
    return end;
}

void __xc_open(__xc_chanend *near, __xc_chanend *far, int streaming) {
    (void)streaming;
    *near = allocate_end();
    *far = allocate_end();
    __asm__ volatile("setd res[%0], %1\nsetd res[%1], %0" : : "r"(*near), "r"(*far));
}

void __xc_close(const __xc_chanend *near, const __xc_chanend *far, int streaming) {
    if (streaming) { /* its routes are still open */
        __asm__ volatile("outct res[%0], 1\noutct res[%1], 1\nchkct res[%0], 1\nchkct res[%1], 1"
                         :
                         : "r"(*near), "r"(*far));
    }
    __asm__ volatile("freer res[%0]\nfreer res[%1]" : : "r"(*near), "r"(*far));
}
