/* The choice of method, and the methods that only hand lib_ecc's work to other cores. */
#include "ecc_par_mul.h"
#include "ecc_ladder.h"
#include "ecc_par_columns.h"
#include "ecc_par_comb.h"
#include "ecc_window.h"

/* Runs a binary curve's ladder on its digits, in stages on four cores. In: this build has teams of
 * four, and so many cores are free.
 *
 * A step's six products take two rounds on four cores. In a large field the two cores that the
 * second round leaves over do better to share its columns than a schedule can do with them. */
static void run_ladder_in_stages(const ecc_curve *curve, ecc_word *registers,
                                 const uint8_t *digits) {
    ecc_word products[ECC_PAR_BUFFERS_LADDER * ECC_PAR_BUFFER_ELEMENTS * ECC_FE_WORDS];
    const ecc_par_script *scripts =
        ecc_par_column_stages_ladder(curve) + ecc_par_table_index(ECC_PAR_STAGE_CORES, 0);
    const ecc_par_work work = {{scripts, NULL}, NULL, digits, curve->order_bits};
    ecc_par_team team;
    ecc_par_team_open(&team, &curve->field, registers, products, ECC_PAR_STAGE_CORES, 0);
    ecc_par_team_run(&team, &work);
    ecc_par_team_close(&team);
}

/* r = k * p by the ladder, with the contract of ecc_par_mul(). In: a binary curve, cores >= 2. */
static void mul_ladder(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                       unsigned cores) {
    ecc_word ECC_ALIGNED registers[ECC_PAR_REGISTERS_LADDER * ECC_FE_WORDS];
    ecc_ladder ladder;
    ecc_ladder_begin(curve, &ladder, registers, k, p);
    if (ECC_PAR_TEAM_CORES >= ECC_PAR_STAGE_CORES &&
        ecc_par_at_most(cores, ECC_PAR_TEAM_CORES) == ECC_PAR_STAGE_CORES &&
        ECC_PAR_LADDER_SHARES_COLUMNS(curve)) {
        run_ladder_in_stages(curve, registers, ladder.digits);
    } else {
        ecc_par_run_loop(&curve->field, ecc_par_scheduled_ladder(curve), registers, ladder.digits,
                         curve->order_bits, cores);
    }
    ecc_ladder_end(curve, r, &ladder, registers);
}

/* r = k * p by windows, with the contract of ecc_par_mul(). In: a prime curve, and 2 or 3 cores.
 *
 * The buckets take more products, and gain only where there are cores to hide them. This is not
 * inlined, so that they do not pay for its registers in stack. */
static __attribute__((noinline)) void mul_window(const ecc_curve *curve, ecc_point *r,
                                                 const ecc_scalar k, const ecc_point *p,
                                                 unsigned cores) {
    ecc_word ECC_ALIGNED registers[ECC_PAR_REGISTERS_WINDOW_JACOBIAN * ECC_FE_WORDS];
    ecc_window_digits digits;
    ecc_fe z;
    ecc_window_fill_tables(curve, registers, z, p, 0);
    ecc_window_begin(curve, digits, registers, k);
    ecc_par_run_loop(&curve->field, ecc_par_scheduled_window_jacobian(curve), registers, digits + 1,
                     ecc_window_count(curve) - 1, cores);
    ecc_window_end(curve, r, digits, registers);
}

void ecc_par_mul(const ecc_curve *curve, ecc_point *r, const ecc_scalar k, const ecc_point *p,
                 unsigned cores) {
    if (!ecc_par_is_shared(cores)) {
        ecc_mul(curve, r, k, p);
    } else if (ecc_curve_is_koblitz(curve)) {
        ecc_par_mul_tau(curve, r, k, p, cores);
    } else if (ecc_curve_is_binary(curve)) {
        mul_ladder(curve, r, k, p, cores);
    } else if (ECC_PAR_CONF_MIN_CORES < 4 && cores < 4) {
        mul_window(curve, r, k, p, cores);
    } else {
        ecc_par_mul_buckets(curve, r, k, p, cores);
    }
}

void ecc_par_add_up(const ecc_curve *curve, ecc_point *r, const ecc_point *points, unsigned count,
                    unsigned cores) {
    enum { PRIME = ECC_PAR_REGISTERS_ADD_COMPLETE, BINARY = ECC_PAR_REGISTERS_LAMBDA_ADD };
    enum { TEAM = PRIME > BINARY ? PRIME : BINARY, CORRECTING = ECC_REGISTERS };
    ecc_word ECC_ALIGNED registers[(TEAM > CORRECTING ? TEAM : CORRECTING) * ECC_FE_WORDS];
    ecc_point_prepare_registers(curve, registers);
    ecc_par_team team;
    ecc_par_team_open_for_schedules(&team, &curve->field, registers, cores);
    for (unsigned i = 0; i < count; i++) {
        if (i == 0 || ecc_curve_is_binary(curve)) {
            ecc_point_store(curve, ECC_REG(X1), r);
        }
        ecc_point_store(curve, ECC_REG(X2), points + i);
        if (ecc_curve_is_binary(curve)) {
            ecc_par_run_once(&team, ecc_par_scheduled_lambda_add(curve));
            ecc_point_finish_lambda_sum(curve, r, registers);
        } else {
            ecc_par_run_once(&team, ecc_par_scheduled_add_complete(curve));
        }
    }
    ecc_par_team_close(&team);
    if (ecc_curve_is_binary(curve)) {
        ecc_point_from_lambda(curve, r);
    } else {
        ecc_point_load(curve, r, ECC_REG(X1));
    }
}

void ecc_par_mul_generator(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                           ecc_secrecy secrecy, ecc_scalar *pair, unsigned cores) {
    if (ECC_USES_COMB && ECC_PAR_TEAM_CORES > 1 && ecc_par_is_shared(cores)) {
        ecc_par_mul_comb(curve, r, k, secrecy, pair, ecc_par_at_most(cores, ECC_PAR_TEAM_CORES));
        return;
    }
    if (ecc_par_is_shared(cores)) {
        ecc_point_generator(curve, r);
        ecc_par_mul(curve, r, k, r, cores);
    } else {
        ecc_mul_generator(curve, r, k, secrecy);
    }
    if (pair) {
        ecc_scalar_divide_pair(curve, pair, k);
    }
}
