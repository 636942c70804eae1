/* For a build with xmake or CMake, which runs the built-in plan. `xecc bench` sets its own. */
#ifndef BENCH_HOST_PLAN
#define ECC_CONF_P256 1
#endif
