/* Prepared keys: their steps, and the functions of ecc.h. */
#include "ecc_protocol.h"

/* A prepared key starts with a tag, which says that it was made for this curve, by a build that
 * holds elements as this one does. That is the curve's number, and the field's own form of G's x.
 */
enum { TAG_WORDS = ECC_PREPARED_TAG_SIZE / sizeof(ecc_word) };

/* Sets `tag` to that. */
static void make_tag(const ecc_curve *curve, ecc_word tag[TAG_WORDS]) {
    ecc_fe x;
    ecc_curve_element(curve, x, ECC_CURVE_GX);
    tag[0] = UINT32_C(0x4b657900) | curve->number;
    tag[1] = x[0];
}

/* Copies the curve to RAM. Returns ECC_ERROR_CURVE unless it is an enabled prime curve. */
static ecc_status open_prime_curve(ecc_curve *curve, ecc_curve_id id) {
    ECC_TRY(ecc_open_curve(curve, id));
    return ecc_curve_is_binary(curve) ? ECC_ERROR_CURVE : ECC_OK;
}

/* Does the work of ecc_prepare_key(), but does not clear the output after a failure. The old tag
 * goes first and the new one comes last, so a key that is half made is refused. */
static ecc_status prepare_key(ecc_curve_id id, uint8_t *prepared, size_t prepared_size,
                              const uint8_t *public_key, size_t public_key_size) {
    ecc_curve curve;
    ecc_point p;
    ecc_word tag[TAG_WORDS];
    ECC_TRY(open_prime_curve(&curve, id));
    ECC_TRY(ecc_check_buffer(prepared, prepared_size));
    ECC_TRY(prepared_size == ecc_prepared_size(&curve) ? ECC_OK : ECC_ERROR_OUTPUT_SIZE);
    ECC_TRY(ecc_read_point_var(&curve, &p, public_key, public_key_size));
    memset(prepared, 0, sizeof tag);
    ecc_key_comb_fill_var(&curve, prepared + sizeof tag, &p);
    make_tag(&curve, tag);
    memcpy(prepared, tag, sizeof tag);
    return ECC_OK;
}

ecc_status ecc_prepare_key(ecc_curve_id curve, uint8_t *prepared, size_t prepared_size,
                           const uint8_t *public_key, size_t public_key_size) {
    return ecc_conclude(prepare_key(curve, prepared, prepared_size, public_key, public_key_size),
                        prepared, prepared_size);
}

ecc_status ecc_verify_read_prepared_var(ecc_verifying *verifying, ecc_curve_id id,
                                        const uint8_t *prepared, size_t prepared_size,
                                        const uint8_t *digest, size_t digest_size,
                                        const uint8_t *signature, size_t signature_size) {
    ecc_curve *curve = &verifying->job.curve;
    ecc_word tag[TAG_WORDS];
    ECC_TRY(open_prime_curve(curve, id));
    ECC_TRY(ecc_check_buffer(prepared, prepared_size));
    make_tag(curve, tag);
    if (prepared_size != ecc_prepared_size(curve) || memcmp(prepared, tag, sizeof tag) != 0) {
        return ECC_ERROR_STATE;
    }
    return ecc_verify_read_var(verifying, digest, digest_size, signature, signature_size);
}

ecc_status ecc_verify_prepared(ecc_curve_id curve, const uint8_t *prepared, size_t prepared_size,
                               const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                               size_t signature_size) {
    ecc_verifying verifying;
    ecc_job *job = &verifying.job;
    ecc_key_comb_sum sum;
    ECC_TRY(ecc_verify_read_prepared_var(&verifying, curve, prepared, prepared_size, digest,
                                         digest_size, signature, signature_size));
    ecc_verify_find_factors_var(&verifying);
    ecc_key_comb_begin(&sum, &job->curve, prepared + ECC_PREPARED_TAG_SIZE, verifying.factors);
    ecc_key_comb_part_var(&sum, &job->point, 0, 1);
    if (!ECC_USES_COMB) {
        ecc_point other;
        ecc_mul_generator(&job->curve, &other, verifying.factors[ECC_OF_GENERATOR], ECC_PUBLIC_VAR);
        ecc_point_add(&job->curve, &job->point, &other);
    }
    return ecc_verify_finish_var(&verifying);
}
