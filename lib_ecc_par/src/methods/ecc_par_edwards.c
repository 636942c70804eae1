#include "ecc_par_edwards.h"

#if ECC_USES_CURVE25519

/* No more than four cores have a product to do at one time. */
void ecc_par_edwards_open_adder(ecc_par_edwards_adder *adder, unsigned cores) {
    ecc_par_team_open_for_schedules(&adder->team, &ecc_25519_field, *adder->registers,
                                    ecc_par_at_most(cores, 4));
}

void ecc_par_edwards_add_up(ecc_par_edwards_adder *adder, ecc_edwards_point *r,
                            const ecc_edwards_point *points, unsigned count) {
    enum { WORDS = sizeof *r / sizeof(ecc_word) };
    ecc_words_copy(*adder->registers, r->x, WORDS);
    ecc_25519_constant(adder->registers[ECC_X3], ECC_25519_TWICE_D);
    for (unsigned i = 0; i < count; i++) {
        ecc_words_copy(adder->registers[ECC_Y2], points[i].x, WORDS);
        ecc_par_run_once(&adder->team, ecc_par_scheduled_edwards_add_point());
    }
    ecc_words_copy(r->x, *adder->registers, WORDS);
}

typedef struct {
    ecc_edwards_point parts[ECC_PAR_TEAM_CORES];
    ecc_edwards_teeth k;
    unsigned cores;
} comb_job;

/* Returns where part `index` of so many starts. A doubling costs about half an addition with its
 * scan, so each part is that much shorter for each doubling that it has above the average. */
static unsigned first_place(unsigned index, unsigned count) {
    enum { ROUNDS = ECC_EDWARDS_DIGITS / (ECC_USES_COMB ? ECC_CONF_COMB_BLOCKS : 1) };
    return (4 * ECC_EDWARDS_DIGITS - ROUNDS * (count - index) * 3 / 4) * index / (4 * count);
}

/* Sums part `index` of the comb. */
void ecc_par_edwards_comb_task(void *job, unsigned index) {
    comb_job *j = job;
    ecc_edwards_comb_part(j->parts + index, &j->k, first_place(index, j->cores),
                          first_place(index + 1, j->cores));
    ecc_wipe_registers();
}

void ecc_par_edwards_mul_base(ecc_edwards_point *r, const ecc_scalar k, unsigned cores) {
    comb_job job;
    job.cores = ecc_par_at_most(cores, ECC_PAR_TEAM_CORES);
    ecc_edwards_recode(&job.k, k, ECC_SECRET);
    ecc_par_fork_edwards_comb(&job, job.cores);
    *r = job.parts[0];
    if (ecc_par_is_shared(cores)) {
        ecc_par_edwards_adder adder;
        ecc_par_edwards_open_adder(&adder, cores);
        ecc_par_edwards_add_up(&adder, r, job.parts + 1, job.cores - 1);
        ecc_par_team_close(&adder.team);
    }
}

#endif
