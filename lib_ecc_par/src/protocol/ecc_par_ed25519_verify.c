/* Ed25519's verification on several cores.
 *
 * The key cannot be multiplied until it is decoded, which is one long power. So meanwhile other
 * cores decode R and end the hash, and all share the comb. With R decoded, the last comparison
 * needs no inversion. */
#include "ecc_par_edwards.h"

#if ECC_CONF_ED25519

/* What those jobs take, in additions of the comb. The last stands for the first part's doublings.
 */
enum { DECODING = 19, HASHING = 12, DOUBLINGS = 3 };

typedef struct {
    ecc_edwards_point parts[ECC_PAR_TEAM_CORES], key, r;
    ecc_ed25519_verifying verifying;
    ecc_par_relay relay;
    ecc_status key_status;
    int has_r;
    unsigned cores;
} verify_job;

/* Returns where the comb's part of the core that is so far from the last one ends. The last core
 * decodes the key, the one before it R, and the third from the end, or else the last, hashes. */
static unsigned end_of_part(unsigned from_last, unsigned cores) {
    const unsigned each = (ECC_EDWARDS_DIGITS + 2 * DECODING + HASHING + DOUBLINGS) / cores;
    const unsigned has_hashed = from_last > 2 % cores;
    const unsigned later =
        from_last * each - ecc_par_at_most(from_last, 2) * DECODING - has_hashed * HASHING;
    return from_last < cores ? ECC_EDWARDS_DIGITS - later : 0;
}

/* Takes the part of core `index` before the key is multiplied. */
void ecc_par_edwards_terms_task(void *job, unsigned index) {
    verify_job *j = job;
    const unsigned from_last = j->cores - 1 - index;
    if (from_last == 0) {
        j->key_status = ecc_ed25519_read_key_var(&j->verifying, &j->key);
    } else if (from_last == 1) {
        j->has_r = ecc_edwards_decode_var(&j->r, j->verifying.taken.signature);
    }
    if (from_last == 2 % j->cores) {
        ecc_ed25519_find_challenge(&j->verifying);
        ecc_par_edwards_plan_var(&j->relay, j->verifying.k);
    }
    ecc_edwards_comb_part(j->parts + index, &j->verifying.s, end_of_part(from_last + 1, j->cores),
                          end_of_part(from_last, j->cores));
}

/* Whether `projective` / z is `affine`. No point of the curve has z = 0. */
static int is_ratio(const ecc_fe25519 affine, const ecc_fe25519 projective, const ecc_fe25519 z) {
    ecc_fe25519 difference;
    ecc_25519_mul(difference, affine, z);
    ecc_25519_sub(difference, difference, projective);
    return (int)ecc_25519_is_zero(difference);
}

/* Returns the verdict, once the key has been multiplied. R's encoding is known to be its only one,
 * so comparing the points is comparing their bytes. */
static __attribute__((noinline)) ecc_status compare(verify_job *job) {
    ecc_edwards_point *sum = &job->key;
    ecc_par_edwards_adder adder;
    ecc_par_edwards_open_adder(&adder, job->cores);
    ecc_par_edwards_add_up(&adder, sum, job->parts, job->cores);
    ecc_par_team_close(&adder.team);
    return is_ratio(job->r.x, sum->x, sum->z) && is_ratio(job->r.y, sum->y, sum->z)
               ? ECC_OK
               : ECC_ERROR_SIGNATURE_MISMATCH;
}

/* Gives the verdict of ecc_ed25519_verify_finish(), and ends the verifier. In: cores >= 2. */
static ecc_status finish_on_a_team(ecc_ed25519_verifier *verifier, unsigned cores) {
    verify_job job;
    ECC_TRY(ecc_ed25519_take_verifier(&job.verifying, verifier));
    job.cores = ecc_par_at_most(cores, ECC_PAR_TEAM_CORES);
    ecc_par_fork_edwards_terms(&job, job.cores);
    ECC_TRY(job.key_status);
    ECC_TRY(job.has_r ? ECC_OK : ECC_ERROR_SIGNATURE_MISMATCH);
    ecc_par_edwards_mul_var(&job.key, &job.relay, job.cores);
    return compare(&job);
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

#endif
