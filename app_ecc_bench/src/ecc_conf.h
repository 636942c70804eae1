/* For a build with xmake or CMake, which runs the built-in plan. `xecc bench` sets its own. */
#ifndef BENCH_HOST_PLAN
#define ECC_CONF_P256 1
/* The plan has nothing for 2 or 3 cores. Without their methods, 16 KB of a startKIT stay free for
 * an older compiler's code and XMOS's run time. */
#define ECC_PAR_CONF_MIN_CORES 4
#endif
