/* Scalar multiplication on a prime curve from right to left, with a bucket for each digit's size
 * (Yao, 1976).
 *
 * The chain of doublings never waits for an addition, so the two run side by side, and the time is
 * close to that of the chain alone. At the end, the result is the sum of (2j + 1) * bucket j.
 *
 * Every bucket starts as p, so none is ever empty, and the chain starts at 2p. A bucket is then
 * always an odd multiple of p and its addend an even one, both too small to meet modulo n; the
 * generator checks that for each curve (codegen/exceptions.py). The final sums can meet anything,
 * and use complete additions. */
#include "ecc_par_mul.h"

/* Recodes k for the buckets, lowest digit first. Their starting values already give
 * 1 + 3 + ... + 15 = 64 times p, and the chain starts at 2p, so the digits stand for
 * (k - 64) / 2 mod n. */
static void recode(const ecc_curve *curve, ecc_window_digits digits, const ecc_scalar k) {
    ecc_scalar n, rest;
    ecc_scalar_order(curve, n);
    ecc_words_set(rest, ECC_TABLE_ENTRIES * ECC_TABLE_ENTRIES, ECC_SCALAR_WORDS);
    ecc_mod_sub(rest, k, rest, n, curve->order_words);
    ecc_mod_half(rest, rest, n, curve->order_words);
    ecc_recode_windows(curve, digits, rest);
}

/* Adds 16^i * 2p, with the sign of digit i, to that digit's bucket, for every i. Out: the three
 * tables hold the buckets, in Jacobian coordinates. In: an open team on `registers`. */
static void fill_buckets(const ecc_curve *curve, ecc_word *registers, const ecc_scalar k,
                         const ecc_point *p, const ecc_par_team *team) {
    const ecc_field *field = &curve->field;
    ecc_window_digits digits;
    recode(curve, digits, k);
    for (unsigned j = 0; j < ECC_TABLE_ENTRIES; j++) {
        ecc_fe_copy(field, ecc_register(field, ECC_REG(TABLE_X), j), p->x);
        ecc_fe_copy(field, ecc_register(field, ECC_REG(TABLE_Y), j), p->y);
        ecc_fe_copy(field, ecc_register(field, ECC_REG(TABLE_Z), j), p->z);
    }
    ecc_point_store(curve, ECC_REG(X1), p);
    ecc_run_once(field, ecc_program_double(curve), registers);
    ecc_run_once(field, ecc_program_to_chain(curve), registers);
    ecc_par_run(team, ecc_par_scheduled_buckets(curve), digits, ecc_window_count(curve));
}

/* From the last bucket down, point 1 becomes the sum T of all, and point 2 the sum U of j times
 * bucket j. The result is T + 2U. */
void ecc_par_sum_buckets(const ecc_curve *curve, ecc_point *r, ecc_word *registers,
                         const ecc_par_team *team) {
    const ecc_field *field = &curve->field;
    enum { LAST = ECC_TABLE_ENTRIES - 1 };
    uint8_t digits[LAST];
    for (unsigned i = 0; i < LAST; i++) {
        digits[i] = (uint8_t)(2 * (LAST - 1 - i));
    }
    ecc_fe_copy(field, ECC_REG(X1), ecc_register(field, ECC_REG(TABLE_X), LAST));
    ecc_fe_copy(field, ECC_REG(Y1), ecc_register(field, ECC_REG(TABLE_Y), LAST));
    ecc_fe_copy(field, ECC_REG(Z1), ecc_register(field, ECC_REG(TABLE_Z), LAST));
    ecc_point_homogenise(curve, registers);
    ecc_point_prepare_registers(curve, registers);
    ecc_point_set_infinity(curve, r);
    ecc_point_store(curve, ECC_REG(X2), r);
    ecc_par_run(team, ecc_par_scheduled_running_sums(curve), digits, LAST);
    for (int i = 0; i < 2; i++) {
        ecc_par_run_once(team, ecc_par_scheduled_add_complete(curve));
    }
    ecc_point_load(curve, r, ECC_REG(X1));
}

void ecc_par_mul_buckets(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, unsigned cores) {
    enum { FILLING = ECC_PAR_REGISTERS_BUCKETS, SUMMING = ECC_PAR_REGISTERS_RUNNING_SUMS };
    ecc_word ECC_ALIGNED registers[(FILLING > SUMMING ? FILLING : SUMMING) * ECC_FE_WORDS];
    ecc_par_team team;
    ecc_par_team_open_for_schedules(&team, &curve->field, registers, cores);
    fill_buckets(curve, registers, k, p, &team);
    ecc_par_sum_buckets(curve, r, registers, &team);
    ecc_par_team_close(&team);
}
