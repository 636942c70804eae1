/* The `par`s in which a single operation is timed with its workers already waiting. */
#include "bench_teams.h"
#include "ecc_par_tasks.h"

void bench_fork_formula(void * unsafe job, unsigned cores) {
    FORK(bench_formula_task)
}

void bench_fork_product(void * unsafe job, unsigned cores) {
    FORK(bench_product_task)
}

#if ECC_CONF_STUDY

void bench_fork_comba(void * unsafe job, unsigned cores) {
    FORK(bench_comba_task)
}

void bench_fork_comba_share(void * unsafe job, unsigned cores) {
    FORK(bench_comba_share_task)
}

void bench_fork_gf163(void * unsafe job, unsigned cores) {
    FORK(bench_gf163_task)
}

#endif
