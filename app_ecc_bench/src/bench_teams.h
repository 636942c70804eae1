/* The border between C and XC, as in ecc_par_fork.h. */
#ifndef BENCH_TEAMS_H
#define BENCH_TEAMS_H

#ifdef __XC__
extern "C" {
#endif

void bench_formula_task(void *job, unsigned index);
void bench_product_task(void *job, unsigned index);
void bench_comba_task(void *job, unsigned index);
void bench_comba_share_task(void *job, unsigned index);
void bench_gf163_task(void *job, unsigned index);

#ifdef __XC__
}
#else
void bench_fork_formula(void *job, unsigned cores);
void bench_fork_product(void *job, unsigned cores);
void bench_fork_comba(void *job, unsigned cores);
void bench_fork_comba_share(void *job, unsigned cores);
void bench_fork_gf163(void *job, unsigned cores);
#endif

#endif
