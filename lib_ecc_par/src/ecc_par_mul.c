/* The choice of method, and the methods that only hand lib_ecc's work to other cores. */
#include "ecc_par_mul.h"
#include "ecc_comb.h"
#include "ecc_tau.h"

static void mul_tau(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                    unsigned cores) {
    ecc_word registers[ECC_PAR_REGISTERS * ECC_FE_WORDS];
    ecc_tau_digits digits;
    ecc_tau_begin(curve, digits, registers, k, p);
    ecc_par_run(&curve->field, ecc_par_schedule_tau_window(curve, cores), registers, digits + 1,
                ecc_tau_digit_count(curve) - 1);
    ecc_tau_end(curve, r, digits, registers);
}

void ecc_par_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                 unsigned cores) {
    if (!ecc_par_is_shared(cores)) {
        ecc_mul(curve, r, k, p);
    } else if (ecc_curve_is_koblitz(curve)) {
        mul_tau(curve, r, k, p, ecc_par_cap(cores));
    } else if (ecc_curve_is_binary(curve)) {
        ecc_par_mul_ladder(curve, r, k, p, ecc_par_cap(cores));
    } else {
        ecc_par_mul_buckets(curve, r, k, p, ecc_par_cap(cores));
    }
}

void ecc_par_mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                        unsigned cores) {
    ecc_word registers[ECC_PAR_REGISTERS * ECC_FE_WORDS];
    ecc_ladder ladder;
    ecc_ladder_begin(curve, &ladder, registers, k, p);
    ecc_par_run(&curve->field, ecc_par_schedule_ladder(curve, cores), registers, ladder.digits,
                curve->order_bits);
    ecc_ladder_end(curve, r, &ladder, registers);
}

void ecc_par_point_add_var(const ecc_curve *curve, ecc_point *r, const ecc_point *p,
                           unsigned cores) {
    if (!ecc_par_is_shared(cores) || ecc_curve_is_binary(curve)) {
        ecc_point_add_var(curve, r, p);
        return;
    }
    ecc_word registers[ECC_PAR_REGISTERS * ECC_FE_WORDS];
    ecc_point_prepare_registers(curve, registers);
    ecc_point_store(curve, ECC_REG(X1), r);
    ecc_point_store(curve, ECC_REG(X2), p);
    ecc_par_run_once(&curve->field, ecc_par_schedule_add_complete(curve, ecc_par_cap(cores)),
                     registers);
    ecc_point_load(curve, r, ECC_REG(X1));
}

typedef struct {
    const ecc_curve *curve;
    unsigned count;
    ecc_comb_digits digits;
    ecc_point parts[4];
} comb_job;

void ecc_par_comb_task(void *job, unsigned index) {
    comb_job *j = job;
    if (ECC_USES_COMB) {
        ecc_comb_part(j->curve, j->parts + index, j->digits, index, j->count);
        ecc_wipe_registers();
    }
}

/* Each core takes its own blocks of the comb, and they need not talk until the end. */
static void comb(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, unsigned cores) {
    comb_job job;
    job.curve = curve;
    job.count = ECC_CONF_COMB_BLOCKS;
    while (job.count > cores) {
        job.count /= 2;
    }
    ecc_comb_recode(curve, job.digits, k);
    ecc_par_fork_comb(&job, job.count);
    *r = job.parts[0];
    for (unsigned i = 1; i < job.count; i++) {
        ecc_par_point_add_var(curve, r, job.parts + i, cores);
    }
}

void ecc_par_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                           unsigned cores) {
    if (!ecc_par_is_shared(cores)) {
        ecc_mul_generator(curve, r, k);
    } else if (ECC_USES_COMB && !ecc_curve_is_binary(curve)) {
        comb(curve, r, k, ecc_par_cap(cores));
    } else {
        ecc_point_generator(curve, r);
        ecc_par_mul(curve, r, k, r, cores);
    }
}
