/* Verification on several cores.
 *
 * On a prime curve, four cores multiply the key by ecc_par_public_buckets.h. The one that fills the
 * buckets first finds the factors. A fifth helps it to invert s, and then multiplies the generator.
 * Without a fifth, all four do that afterwards. */
#include "ecc_par.h"
#include "ecc_par_factors.h"
#include "ecc_par_public_buckets.h"

#define FOR_THE_KEY 4
#define MAY_BE_WIDE (ECC_PAR_TEAM_CORES > FOR_THE_KEY)

typedef struct {
    ecc_par_public_buckets buckets;
    ecc_verifying *verifying;
    ecc_point *other; /* the generator's term, if there is a fifth core for it, or else NULL */
#if MAY_BE_WIDE
    ecc_par_division division;
#endif
} verify_job;

/* Takes the part of core `index` in the chain of doublings. */
void ecc_par_verify_chain_task(void *job, unsigned index) {
    verify_job *j = job;
    ecc_par_public_buckets_double(&j->buckets, index);
}

/* Finds the key's factor, and fills the buckets with it. */
void ecc_par_verify_buckets_task(void *job) {
    verify_job *j = job;
#if MAY_BE_WIDE
    if (j->other) {
        ecc_par_inversion_task(&j->division, 0);
        ecc_par_signal(j->division.links[0][0]);
        ecc_par_wait(j->division.links[0][0]);
        ecc_verify_find_factor(j->verifying, ECC_OF_KEY);
    }
#endif
    if (!MAY_BE_WIDE || !j->other) {
        ecc_verify_find_factors_var(j->verifying);
    }
    ecc_par_public_buckets_fill_var(&j->buckets, j->verifying->factors[ECC_OF_KEY]);
}

#if MAY_BE_WIDE
/* Takes the fifth core's part. It ends the inversion of s, once the other core has done its part.
 */
void ecc_par_verify_generator_task(void *job) {
    verify_job *j = job;
    ecc_par_inversion_task(&j->division, 1);
    ecc_par_wait(j->division.links[0][1]);
    ecc_par_end_inverting_s(&j->division, j->verifying);
    ecc_par_signal(j->division.links[0][1]);
    ecc_verify_find_factor(j->verifying, ECC_OF_GENERATOR);
    ecc_mul_generator(&j->verifying->job.curve, j->other, j->verifying->factors[ECC_OF_GENERATOR],
                      ECC_PUBLIC_VAR);
}
#else
/* A native build lowers the XC once, for the most cores, so that names this task. */
void ecc_par_verify_generator_task(void *job) {
    (void)job;
}
#endif

/* Finds both factors, and leaves the key's term in place of the key. With a fifth core it sets
 * `other` to the generator's term, and returns 1. In: a prime curve, and cores >= 4.
 *
 * It is not inlined, so that what follows it does not pay for these registers in stack. */
static __attribute__((noinline)) int find_terms(ecc_verifying *verifying, ecc_point *other,
                                                unsigned cores) {
    const int is_wide = MAY_BE_WIDE && cores > FOR_THE_KEY;
    verify_job job;
    job.verifying = verifying;
    job.other = is_wide ? other : NULL;
    ecc_par_public_buckets_begin(&job.buckets, &verifying->job.curve, &verifying->job.point);
#if MAY_BE_WIDE
    if (is_wide) {
        ecc_par_begin_inverting_s(&job.division, verifying, 2);
        ecc_par_fork_wide_verify(&job);
        ecc_par_division_close(&job.division);
    }
#endif
    if (!is_wide) {
        ecc_par_fork_verify(&job);
    }
    ecc_par_public_buckets_end(&job.buckets, &verifying->job.point, cores);
    return is_wide;
}

ecc_status ecc_par_verify(ecc_curve_id curve, const uint8_t *public_key, size_t public_key_size,
                          const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                          size_t signature_size, unsigned cores) {
    ecc_verifying verifying;
    ecc_job *key = &verifying.job;
    ecc_point other; /* the generator's term */
    int has_other = 0;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    if (!ecc_par_is_shared(cores)) {
        return ecc_verify(curve, public_key, public_key_size, digest, digest_size, signature,
                          signature_size);
    }
    ECC_TRY(ecc_verify_prepare_var(&verifying, curve, public_key, public_key_size, digest,
                                   digest_size, signature, signature_size));
    if (ECC_USES_COMB && ECC_PAR_TEAM_CORES >= FOR_THE_KEY &&
        (ECC_PAR_CONF_MIN_CORES >= FOR_THE_KEY || cores >= FOR_THE_KEY) &&
        !ecc_curve_is_binary(&key->curve)) {
        has_other = find_terms(&verifying, &other, cores);
    } else {
        ecc_verify_find_factors_var(&verifying);
        ecc_par_mul(&key->curve, &key->point, verifying.factors[ECC_OF_KEY], &key->point, cores);
    }
    if (!has_other) {
        ecc_par_mul_generator(&key->curve, &other, verifying.factors[ECC_OF_GENERATOR],
                              ECC_PUBLIC_VAR, NULL, cores);
    }
    if (ecc_curve_is_binary(&key->curve)) {
        ecc_point_to_lambda(&key->curve, &key->point);
        ecc_point_to_lambda(&key->curve, &other);
    }
    ecc_par_add_up(&key->curve, &key->point, &other, 1, cores);
    return ecc_verify_finish_var(&verifying);
}
