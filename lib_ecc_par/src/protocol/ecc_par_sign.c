/* Signing on several cores: the two halves of each HMAC key side by side, and the nonce's inversion
 * beside its multiplication. */
#include "ecc_par.h"
#include "ecc_par_invert.h"
#include "ecc_par_mul.h"
#include "ecc_protocol.h"

/* Hashes the padded new key of the nonce's HMAC: core 0 the inner block, and core 1 the outer. */
void ecc_par_hmac_key_task(void *job, unsigned index) {
    ecc_nonce *nonce = job;
    ecc_hmac_set_side(&nonce->k, nonce->new_k, ecc_hash_size(nonce->k.hash), (int)index);
    ecc_wipe_registers();
}

ECC_WIPED(ecc_par_do_sign)
ecc_status ecc_par_do_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                           const uint8_t *private_key, size_t private_key_size,
                           const uint8_t *digest, size_t digest_size, ecc_hash_id hash,
                           const uint8_t *extra, size_t extra_size, unsigned cores) {
    ecc_signing signing;
    ecc_job *job = &signing.job;
    ecc_nonce *nonce = &signing.nonce;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(ecc_sign_prepare(&signing, curve, signature, signature_size, private_key,
                             private_key_size, digest, digest_size, hash, extra, extra_size));
    do {
        do {
            ecc_nonce_mix(&job->curve, nonce, signing.key, signing.digest, extra, extra_size);
            if (ecc_par_is_shared(cores)) {
                ecc_par_fork_hmac_key(nonce);
            } else {
                ecc_hmac_set_sides(&nonce->k, nonce->new_k, ecc_hash_size(hash));
            }
        } while (!ecc_nonce_take(&job->curve, job->k, nonce));
        ecc_par_mul_generator(&job->curve, &job->point, job->k, ECC_SECRET, signing.inverse, cores);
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
