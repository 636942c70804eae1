/* For a build with xmake or CMake, which runs the built-in plan. `xecc bench` sets its own. */
#ifndef BENCH_HOST_PLAN
#define ECC_CONF_P256 1
#define ECC_CONF_K163 1
#define ECC_CONF_STUDY 1
#endif
