/* The windows of ecc_tau.h on several cores. The entries of the tables do not depend on each other
 * or on the scalar, so cores make whole ones while the lead recodes. */
#include "ecc_par_mul.h"
#include "ecc_tau.h"

typedef struct {
    const ecc_curve *curve;
    const ecc_word *k;
    ecc_word *registers;
    unsigned cores;
    ecc_tau tau;
    /* Each core that makes entries needs registers of its own for the additions. The last core uses
     * those of `registers` that lie below the tables, the one before it scratch[0], and so on. In a
     * team of four or more the lead only recodes, so it needs none. */
    ecc_word ECC_ALIGNED
        scratch[ECC_PAR_TEAM_CORES < 5 ? 2 : 3][ECC_REGISTERS_LAMBDA_ADD * ECC_FE_WORDS];
} tau_job;

/* Takes the part of core `index` in recoding the scalar and filling the tables. The recoding counts
 * as the first few of a row of equal jobs, the entries follow it, and each core gets a stretch of
 * that row. In: job->tau has its base and its two pairs. */
void ecc_par_tau_task(void *job, unsigned index) {
    enum { RECODING = 3 }; /* recoding takes about as long as so many additions */
    tau_job *j = job;
    if (index == 0) {
        ecc_tau_recode(j->curve, j->tau.digits, j->k);
    }
    for (unsigned i = 0; i < ECC_TABLE_ENTRIES; i++) {
        if ((RECODING + i) * j->cores / (RECODING + ECC_TABLE_ENTRIES) == index) {
            ecc_word *scratch =
                index == j->cores - 1 ? j->registers : j->scratch[j->cores - 2 - index];
            ecc_tau_set_addends(j->curve, &j->tau, scratch, ECC_TAU_PAIRS + i);
            ecc_run_once(&j->curve->field, ecc_program_lambda_add(j->curve), scratch);
            ecc_tau_keep_sum(j->curve, &j->tau, j->registers, scratch, ECC_TAU_PAIRS + i);
        }
    }
    ecc_wipe_registers();
}

void ecc_par_mul_tau(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                     unsigned cores) {
    ecc_word ECC_ALIGNED registers[ECC_PAR_REGISTERS_TAU_WINDOW * ECC_FE_WORDS];
    tau_job job;
    job.curve = curve;
    job.k = k;
    job.registers = registers;
    job.cores = ecc_par_at_most(cores, ECC_PAR_TEAM_CORES);
    ecc_par_team team;
    ecc_par_team_open_for_schedules(&team, &curve->field, registers, cores);
    ecc_tau_set_base(curve, &job.tau, p);
    for (unsigned pair = 0; pair < ECC_TAU_PAIRS; pair++) {
        ecc_tau_set_addends(curve, &job.tau, registers, pair);
        ecc_par_run_once(&team, ecc_par_scheduled_lambda_add(curve));
        ecc_tau_keep_sum(curve, &job.tau, registers, registers, pair);
    }
    ecc_par_fork_tau(&job, job.cores);
    ecc_tau_start(curve, &job.tau, registers);
    ecc_par_run(&team, ecc_par_scheduled_tau_window(curve), job.tau.digits + 1,
                ecc_tau_digit_count(curve) - 1);
    ecc_par_team_close(&team);
    ecc_tau_end(curve, r, &job.tau, registers);
}
