/* Ed25519's keys and signing: lib_ecc's steps, with several cores between. */
#include "ecc_par_edwards.h"
#include "ecc_par_hashers.h"

#if ECC_CONF_ED25519

ECC_WIPED(ecc_par_do_ed25519_load_key)
ecc_status ecc_par_do_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                       size_t public_key_size, const uint8_t *seed,
                                       size_t seed_size, unsigned cores) {
    ecc_ed25519_job job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(ecc_ed25519_load_prepare(&job, key, public_key, public_key_size, seed, seed_size));
    ecc_par_edwards_mul_base(&job.point, job.k, cores);
    ecc_par_25519_invert(job.point.z, cores);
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

typedef struct {
    ecc_ed25519_signing *signing;
    uint8_t *signature; /* NULL for the first step */
    ecc_hash_helper helper;
    ecc_status status;
} hashing_job;

/* Takes one of the two steps of signing that hash the message: it finds the nonce, or finishes. */
void ecc_par_ed25519_hash_task(void *job) {
    hashing_job *j = job;
    if (j->signature) {
        j->status = ecc_ed25519_sign_finish(j->signing, j->signature, j->helper);
    } else {
        ecc_ed25519_find_nonce(j->signing, j->helper);
    }
    if (ECC_MAY_HAVE_HELPERS && j->helper) {
        ecc_par_dismiss_helpers(j->helper);
    }
    ecc_wipe_registers();
}

/* Takes that step, with helpers if there are cores for them. It is not inlined, so that the
 * multiplication does not pay for the hashers in stack. */
static __attribute__((noinline)) ecc_status hash_message(ecc_ed25519_signing *signing,
                                                         uint8_t *signature, unsigned cores) {
    hashing_job job = {signing, NULL, ECC_NO_HELPER, ECC_OK};
    job.signature = signature;
    if (ECC_PAR_CAN_HELP(ECC_SHA512, cores)) {
        ecc_par_hashers hashers;
        job.helper = ecc_par_open_helpers(&hashers, ECC_SHA512);
        ecc_par_fork_ed25519_hash(&job, &hashers);
        ecc_par_team_close(&hashers.team);
    } else {
        ecc_par_ed25519_hash_task(&job);
    }
    return job.status;
}

ECC_WIPED(ecc_par_do_ed25519_sign)
ecc_status ecc_par_do_ed25519_sign(uint8_t *signature, size_t signature_size,
                                   const ecc_ed25519_key *key, const uint8_t *message,
                                   size_t message_size, unsigned cores) {
    ecc_ed25519_signing signing;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(
        ecc_ed25519_sign_prepare(&signing, signature, signature_size, key, message, message_size));
    ECC_TRY(hash_message(&signing, NULL, cores));
    ecc_par_edwards_mul_base(&signing.job.point, signing.job.k, cores);
    ecc_par_25519_invert(signing.job.point.z, cores);
    return hash_message(&signing, signature, cores);
}

ecc_status ecc_par_ed25519_sign(uint8_t *signature, size_t signature_size,
                                const ecc_ed25519_key *key, const uint8_t *message,
                                size_t message_size, unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_ed25519_sign, ECC_STACK_TO_SIGN_ED25519,
                     (signature, signature_size, key, message, message_size, cores), signature,
                     signature_size);
}

#endif
