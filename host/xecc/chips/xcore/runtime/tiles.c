/* What a main() with tasks on two tiles needs. The tiles first join their channel ends 0, and then
 * trade the ids of their other ends over those. */
#include <xc_runtime.h>
#include <xs1.h>

#include "host.h"

enum { TILE_BIT = 1 << 16, ANSWERED = 1, TICKS_BETWEEN_CALLS = 100 };

static __xc_chanend first_end;

static void send_end_token(void) {
    __asm__ volatile("outct res[%0], 1" : : "r"(first_end));
}

static void take_end_token(void) {
    __asm__ volatile("chkct res[%0], 1" : : "r"(first_end));
}

/* Tile 0's part. A call is lost if tile 1 has not yet taken its end, so it calls until it is
 * answered. It then sends a data byte, to show that no more calls follow. */
static void call_other_tile(void) {
    do {
        send_end_token();
        (void)__xc_time_after(__xc_time() + TICKS_BETWEEN_CALLS);
        __select_clear();
        __select_enable(first_end, ANSWERED);
    } while (__select_poll() != ANSWERED);
    __select_clear();
    take_end_token();
    __asm__ volatile("outt res[%0], %0" : : "r"(first_end));
    send_end_token();
}

/* Tile 1's part. It answers the first call, and drops any others up to that byte. */
static void answer_other_tile(void) {
    unsigned is_call, byte;
    take_end_token();
    send_end_token();
    for (;;) {
        __asm__ volatile("testct %0, res[%1]" : "=r"(is_call) : "r"(first_end));
        if (!is_call) {
            break;
        }
        take_end_token();
    }
    __asm__ volatile("int %0, res[%1]" : "=r"(byte) : "r"(first_end));
    take_end_token();
}

/* The linker calls this before anything else, so the end that it gets is number 0 on both tiles.
 * Their ids then differ only in the lowest bit of the tile's number. */
void __xc_meet(void) {
    __asm__ volatile("getr %0, %1" : "=r"(first_end) : "n"(XS1_RES_TYPE_CHANEND));
    __asm__ volatile("setd res[%0], %1" : : "r"(first_end), "r"(first_end ^ TILE_BIT));
    if (first_end & TILE_BIT) {
        answer_other_tile();
    } else {
        call_other_tile();
    }
}

void __xc_connect(__xc_chanend *end) {
    __xc_chanend own;
    __asm__ volatile("getr %0, 2\necallf %0" : "=r"(own));
    __xc_stream_out(first_end, own);
    const __xc_chanend other = __xc_stream_in(first_end);
    send_end_token();
    take_end_token();
    __asm__ volatile("setd res[%0], %1" : : "r"(own), "r"(other));
    *end = own;
}

void __xc_connected(void) {
    __asm__ volatile("freer res[%0]" : : "r"(first_end));
}

__attribute__((noreturn)) void __xc_stop_tile(void) {
    _DoSyscall(CALL_DONE, 0, 0, 0);
    __builtin_trap();
}

/* If there are destructors, the linker makes another, which calls them first. */
void __xc_tile_done(void) __attribute__((alias("__xc_stop_tile")));
