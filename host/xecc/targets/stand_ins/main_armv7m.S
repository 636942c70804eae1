/* Takes the place of app_ecc_bench's main.xc. The time is the DWT's count of cycles, and the host
 * takes each record when the simulator reaches the empty function. */
    .syntax unified
    .global main, bench_now, xscope_int
    .thumb_func
main:
    b.w bench_run_plan
    .thumb_func
bench_now:
    movw r0, #0x1004
    movt r0, #0xe000
    ldr r0, [r0]
    bx lr
    .thumb_func
xscope_int:
    bx lr
