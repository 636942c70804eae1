/* Signing on several cores: three of them hash for the one that finds the nonce, and the division
 * by the nonce runs beside its multiplication. */
#include "ecc_par.h"
#include "ecc_par_hashers.h"
#include "ecc_par_invert.h"
#include "ecc_par_mul.h"
#include "ecc_protocol.h"

/* In a field of more words the hashing is a few percent of a signature, and RAM is short. */
enum { HAS_ROOM_FOR_HELPERS = ECC_FE_WORDS <= 12 };

typedef struct {
    ecc_signing *signing;
    ecc_hash_helper helper;
} nonce_job;

/* Finds the nonce, and hands each block to the helpers. */
void ecc_par_nonce_task(void *job) {
    const nonce_job *j = job;
    ecc_sign_find_nonce(j->signing, j->helper);
    if (ECC_MAY_HAVE_HELPERS) {
        ecc_par_dismiss_helpers(j->helper);
    }
    ecc_wipe_registers();
}

/* Does the work of ecc_sign_find_nonce(). It is not inlined, so that the multiplication does not
 * pay for the hashers in stack. */
static __attribute__((noinline)) void find_nonce(ecc_signing *signing, unsigned cores) {
    if (HAS_ROOM_FOR_HELPERS && ECC_PAR_CAN_HELP(signing->nonce.k.hash, cores)) {
        ecc_par_hashers hashers;
        nonce_job job = {signing, ecc_par_open_helpers(&hashers, signing->nonce.k.hash)};
        ecc_par_fork_nonce(&job, &hashers);
        ecc_par_team_close(&hashers.team);
    } else {
        ecc_sign_find_nonce(signing, ECC_NO_HELPER);
    }
}

ECC_WIPED(ecc_par_do_sign)
ecc_status ecc_par_do_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                           const uint8_t *private_key, size_t private_key_size,
                           const uint8_t *digest, size_t digest_size, ecc_hash_id hash,
                           const uint8_t *extra, size_t extra_size, unsigned cores) {
    ecc_signing signing;
    ecc_job *job = &signing.job;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(ecc_sign_prepare(&signing, curve, signature, signature_size, private_key,
                             private_key_size, digest, digest_size, hash, extra, extra_size));
    do {
        find_nonce(&signing, cores);
        ecc_par_mul_generator(&job->curve, &job->point, job->k, ECC_SECRET, signing.pair, cores);
        ecc_par_normalise(&job->curve, &job->point, cores);
        ECC_TRY(ecc_check_multiple(job));
    } while (!ecc_sign_finish(&signing, signature));
    return ECC_OK;
}

ecc_status ecc_par_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                        const uint8_t *private_key, size_t private_key_size, const uint8_t *digest,
                        size_t digest_size, ecc_hash_id hash, const uint8_t *extra,
                        size_t extra_size, unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_sign, ECC_STACK_TO_MAC_AND_MULTIPLY_G,
                     (curve, signature, signature_size, private_key, private_key_size, digest,
                      digest_size, hash, extra, extra_size, cores),
                     signature, signature_size);
}
