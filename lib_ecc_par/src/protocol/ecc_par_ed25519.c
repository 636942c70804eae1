/* Ed25519: lib_ecc's steps, with several cores between. */
#include "ecc_par_edwards.h"

#if ECC_CONF_ED25519

ECC_WIPED(ecc_par_do_ed25519_load_key)
ecc_status ecc_par_do_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                       size_t public_key_size, const uint8_t *seed,
                                       size_t seed_size, unsigned cores) {
    ecc_ed25519_job job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_NO_LINKS));
    ECC_TRY(ecc_ed25519_load_prepare(&job, key, public_key, public_key_size, seed, seed_size));
    ecc_par_edwards_mul_base(&job.point, job.k, cores);
    return ecc_ed25519_load_finish(&job, key, public_key);
}

ecc_status ecc_par_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                    size_t public_key_size, const uint8_t *seed, size_t seed_size,
                                    unsigned cores) {
    const ecc_status status =
        ecc_par_do_ed25519_load_key(key, public_key, public_key_size, seed, seed_size, cores);
    ECC_WIPE_AFTER(ecc_par_do_ed25519_load_key, ECC_STACK_FOR_ED25519);
    return ecc_conclude(ecc_conclude(status, (uint8_t *)key, sizeof *key), public_key,
                        public_key_size);
}

ECC_WIPED(ecc_par_do_ed25519_sign)
ecc_status ecc_par_do_ed25519_sign(uint8_t *signature, size_t signature_size,
                                   const ecc_ed25519_key *key, const uint8_t *message,
                                   size_t message_size, unsigned cores) {
    ecc_ed25519_signing signing;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_NO_LINKS));
    ECC_TRY(
        ecc_ed25519_sign_prepare(&signing, signature, signature_size, key, message, message_size));
    ecc_par_edwards_mul_base(&signing.job.point, signing.job.k, cores);
    return ecc_ed25519_sign_finish(&signing, signature, message, message_size);
}

ecc_status ecc_par_ed25519_sign(uint8_t *signature, size_t signature_size,
                                const ecc_ed25519_key *key, const uint8_t *message,
                                size_t message_size, unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_ed25519_sign, ECC_STACK_TO_SIGN_ED25519,
                     (signature, signature_size, key, message, message_size, cores), signature,
                     signature_size);
}

typedef struct {
    ecc_fe25519 registers[ECC_PAR_REGISTERS_EDWARDS_WINDOW];
    ecc_edwards_point parts[ECC_PAR_TEAM_CORES]; /* the key's term, and those of the base point */
    ecc_ed25519_verifying verifying;
    ecc_status key_status;
    unsigned cores;
} verify_job;

/* Takes the part of core `index` before the key is multiplied.
 *
 * Decoding the key is one long power, which cannot be shared. So while the lead does that and fills
 * the tables, the others share the comb. The last has the least of it, and also ends the hash. */
void ecc_par_edwards_terms_task(void *job, unsigned index) {
    verify_job *j = job;
    if (index == 0) {
        j->key_status = ecc_ed25519_fill_tables_var(&j->verifying, j->registers);
        return;
    }
    if (index == j->cores - 1) {
        ecc_ed25519_find_challenge(&j->verifying);
    }
    ecc_edwards_comb_part(j->parts + index, &j->verifying.s, index - 1, j->cores - 1);
}

/* Gives the verdict of ecc_ed25519_verify_finish(), and ends the verifier. In: cores >= 2. */
static ecc_status finish_on_a_team(ecc_ed25519_verifier *verifier, unsigned cores) {
    verify_job job;
    uint8_t digits[ECC_EDWARDS_DIGITS];
    ECC_TRY(ecc_ed25519_take_verifier(&job.verifying, verifier));
    job.cores = ecc_par_at_most(cores, ECC_PAR_TEAM_CORES);
    ecc_par_fork_edwards_terms(&job, job.cores);
    ECC_TRY(job.key_status);
    ecc_edwards_window_begin_var(job.registers, digits, job.verifying.k);
    ecc_par_run_loop(&ecc_25519_field, ecc_par_scheduled_edwards_window(), *job.registers,
                     digits + 1, ECC_EDWARDS_DIGITS - 1, cores);
    ecc_edwards_window_end_var(job.parts, job.registers, job.verifying.k);
    for (unsigned i = 2; i < job.cores; i++) {
        ecc_edwards_add_to(job.parts + 1, job.parts + i);
    }
    return ecc_ed25519_compare_var(&job.verifying, job.parts, job.parts + 1);
}

ecc_status ecc_par_ed25519_verify_finish(ecc_ed25519_verifier *verifier, unsigned cores) {
    const ecc_status status = ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY);
    ECC_TRY(ecc_conclude(status, (uint8_t *)verifier, sizeof *verifier));
    return ecc_par_is_shared(cores) ? finish_on_a_team(verifier, cores)
                                    : ecc_ed25519_verify_finish(verifier);
}

ecc_status ecc_par_ed25519_verify(const uint8_t *public_key, size_t public_key_size,
                                  const uint8_t *message, size_t message_size,
                                  const uint8_t *signature, size_t signature_size, unsigned cores) {
    ecc_ed25519_verifier verifier;
    ECC_TRY(ecc_par_check_cores(cores));
    ECC_TRY(ecc_ed25519_verify_start(&verifier, public_key, public_key_size, signature,
                                     signature_size));
    ECC_TRY(ecc_ed25519_verify_update(&verifier, message, message_size));
    return ecc_par_ed25519_verify_finish(&verifier, cores);
}

#elif ECC_USES_CURVE25519

void ecc_par_edwards_terms_task(void *job, unsigned index) { /* the XC names it in any such build */
    (void)job;
    (void)index;
}

#endif
