/* Verification on several cores.
 *
 * On a prime curve the doublings of the public key cannot keep a whole tile busy. So a team of all
 * but one multiplies it, and the last core multiplies the generator in that time. That core also
 * finds the two factors, while the lead fills the team's tables. */
#include "ecc_par.h"
#include "ecc_par_mul.h"
#include "ecc_protocol.h"
#include "ecc_window.h"

enum { TEAM = 3, WIDE_TEAM = 4, MAY_BE_WIDE = ECC_PAR_TEAM_CORES > WIDE_TEAM };

typedef struct {
    ecc_verifying verifying;
    ecc_point other; /* the generator's term; the key's takes the place of the key */
    ecc_window_digits digits;
    ecc_par_team team;
    ecc_par_link links[2]; /* from the last core to the lead */
} verify_job;

/* Takes the part of the team's core `index` in every window of the key's multiplication. */
void ecc_par_verify_member_task(void *job, unsigned index) {
    const verify_job *j = job;
    const ecc_curve *curve = &j->verifying.job.curve;
    const unsigned cores = MAY_BE_WIDE ? j->team.cores : TEAM;
    ecc_par_run_script(ecc_par_scheduled_window_jacobian(curve)[ecc_par_table_index(cores, index)],
                       j->team.members + index, j->digits + 1, ecc_window_count(curve) - 1);
}

/* Leads the team: it fills the tables, waits for the key's factor, and multiplies the key by it. */
void ecc_par_verify_lead_task(void *job) {
    verify_job *j = job;
    ecc_job *key = &j->verifying.job;
    ecc_word *registers = j->team.members[0].registers;
    ecc_fe z;
    ecc_window_fill_tables(&key->curve, registers, z, &key->point, 0);
    ecc_par_wait(j->links[0]);
    ecc_window_begin(&key->curve, j->digits, registers, key->k);
    ecc_par_verify_member_task(job, 0);
    ecc_window_end(&key->curve, &key->point, j->digits, registers);
}

/* Finds both factors, tells the lead, and then multiplies the generator by its own. */
void ecc_par_verify_generator_task(void *job) {
    verify_job *j = job;
    ecc_verify_find_factors_var(&j->verifying);
    ecc_par_signal(j->links[1]);
    ecc_mul_generator(&j->verifying.job.curve, &j->other, j->verifying.generator_factor,
                      ECC_PUBLIC_VAR);
}

/* Leaves the key's term in place of the key, and the generator's in job->other. Neither is affine.
 * In: a prime curve, and 4 free cores, or 5 if `is_wide`.
 *
 * It is not inlined, so that a verification on fewer cores does not pay for these registers. */
static __attribute__((noinline)) void find_terms_side_by_side(verify_job *job, int is_wide) {
    ecc_word ECC_ALIGNED registers[ECC_PAR_REGISTERS_WINDOW_JACOBIAN * ECC_FE_WORDS];
    ecc_par_team_open(&job->team, &job->verifying.job.curve.field, registers, NULL,
                      is_wide ? WIDE_TEAM : TEAM, 0);
    ecc_par_link_open(job->links, job->links + 1);
    if (MAY_BE_WIDE && is_wide) {
        ecc_par_fork_wide_verify(job);
    } else {
        ecc_par_fork_verify(job);
    }
    ecc_par_link_close(job->links[0], job->links[1]);
    ecc_par_team_close(&job->team);
}

ecc_status ecc_par_verify(ecc_curve_id curve, const uint8_t *public_key, size_t public_key_size,
                          const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                          size_t signature_size, unsigned cores) {
    verify_job job;
    ecc_job *key = &job.verifying.job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    if (!ecc_par_is_shared(cores)) {
        return ecc_verify(curve, public_key, public_key_size, digest, digest_size, signature,
                          signature_size);
    }
    ECC_TRY(ecc_verify_prepare_var(&job.verifying, curve, public_key, public_key_size, digest,
                                   digest_size, signature, signature_size));
    if (ECC_USES_COMB && ECC_PAR_TEAM_CORES > TEAM &&
        (ECC_PAR_CONF_MIN_CORES > TEAM || cores > TEAM) && !ecc_curve_is_binary(&key->curve)) {
        find_terms_side_by_side(&job, MAY_BE_WIDE && cores > WIDE_TEAM);
    } else {
        ecc_verify_find_factors_var(&job.verifying);
        ecc_par_mul(&key->curve, &key->point, key->k, &key->point, cores);
        ecc_par_mul_generator(&key->curve, &job.other, job.verifying.generator_factor,
                              ECC_PUBLIC_VAR, NULL, cores);
    }
    if (ecc_curve_is_binary(&key->curve)) {
        ecc_point_to_lambda(&key->curve, &key->point);
        ecc_point_to_lambda(&key->curve, &job.other);
    }
    ecc_par_add_up(&key->curve, &key->point, &job.other, 1, cores);
    return ecc_verify_finish_var(&job.verifying);
}
