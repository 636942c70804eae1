/* Takes the place of app_ecc_bench's main.xc. The host does the work of the two empty functions
 * when the simulator reaches them, so no timer's interrupt adds to a count. */
    .global main, bench_now, xscope_int
main:
    jmp bench_run_plan
bench_now:
    ret
xscope_int:
    ret
