/* The prepare and finish steps of ECDSA. */
#include "ecc_protocol.h"

enum { MIN_DIGEST_SIZE = 20 };

/* e = the digest's leftmost order_bits bits, mod n. Returns ECC_ERROR_DIGEST if the digest is too
 * short, or if those bits are all 0.
 *
 * Anyone can make a signature of a zero digest, which is what a buffer that was never filled holds.
 * A digest is taken as public, but whether it is zero is all that timing shows of it. */
static ecc_status read_digest(const ecc_curve *curve, ecc_scalar e, const uint8_t *digest,
                              size_t size) {
    ECC_TRY(ecc_check_buffer(digest, size));
    ecc_scalar_from_leading_bits(curve, e, digest, size);
    if (size < MIN_DIGEST_SIZE || ecc_declassify(ecc_words_is_zero(e, curve->order_words))) {
        return ECC_ERROR_DIGEST;
    }
    ecc_scalar n;
    ecc_scalar_order(curve, n);
    ecc_mod_reduce_once(e, 0, n, curve->order_words);
    return ECC_OK;
}

ecc_status ecc_sign_prepare(ecc_signing *signing, ecc_curve_id curve, const uint8_t *signature,
                            size_t signature_size, const uint8_t *private_key,
                            size_t private_key_size, const uint8_t *digest, size_t digest_size,
                            ecc_hash_id hash, const uint8_t *extra, size_t extra_size) {
    ecc_curve *loaded = &signing->job.curve;
    ECC_TRY(ecc_open_curve(loaded, curve));
    ECC_TRY(ecc_check_output(loaded, signature, signature_size, ECC_SIZE_SIGNATURE));
    ECC_TRY(ecc_read_private_key(loaded, signing->given[0], private_key, private_key_size));
    ECC_TRY(read_digest(loaded, signing->given[1], digest, digest_size));
    ECC_TRY(ecc_check_buffer(extra, extra_size));
    if (!ecc_hash_size(hash)) {
        return ECC_ERROR_HASH;
    }
    ecc_nonce_begin(&signing->nonce, hash, extra, extra_size);
    return ECC_OK;
}

void ecc_sign_find_nonce(ecc_signing *signing, ecc_hash_helper helper) {
    const ecc_curve *curve = &signing->job.curve;
    ecc_nonce_next(curve, signing->job.k, &signing->nonce, signing->given, helper);
    ecc_copy_bytes(signing->pair, signing->given, sizeof signing->pair);
}

/* On secp256k1, s becomes the lower of s and n - s. Both verify, but libsecp256k1, which checks
 * most signatures on that curve, takes only the lower. On any other curve s stays as it is. In and
 * out: s is in [0, n). */
static void choose_s(const ecc_curve *curve, ecc_scalar s) {
#if ECC_CONF_SECP256K1
    if (curve->number == ECC_SECP256K1) {
        ecc_scalar opposite;
        ecc_scalar_order(curve, opposite);
        (void)ecc_words_sub(opposite, opposite, s, curve->order_words);
        const ecc_word is_high = ecc_words_less(opposite, s, curve->order_words);
        ecc_words_copy_if(s, opposite, is_high, curve->order_words);
    }
#else
    (void)curve;
    (void)s;
#endif
}

/* s = (d / k) r + e / k. In this order the key d is multiplied only by a secret, and never by the
 * public r, which would let the power drawn by that product be matched against guesses of d. */
int ecc_sign_finish(ecc_signing *signing, uint8_t *signature) {
    const ecc_curve *curve = &signing->job.curve;
    uint8_t x[4 * ECC_FE_WORDS];
    ecc_scalar r, s;
    ecc_fe_to_bytes(&curve->field, x, signing->job.point.x);
    ecc_scalar_from_long_bytes(curve, r, x, curve->field.size, 0);
    ecc_scalar_montgomery(curve, s, signing->pair[0], r);
    ecc_scalar_add(curve, s, s, signing->pair[1]);
    choose_s(curve, s);
    if (!ecc_declassify(ecc_scalar_is_valid(curve, r) & ecc_scalar_is_valid(curve, s))) {
        return 0;
    }
    ecc_words_to_bytes(signature, curve->order_size, r);
    ecc_words_to_bytes(signature + curve->order_size, curve->order_size, s);
    return 1;
}

ecc_status ecc_verify_read_var(ecc_verifying *verifying, const uint8_t *digest, size_t digest_size,
                               const uint8_t *signature, size_t signature_size) {
    ecc_job *job = &verifying->job;
    ECC_TRY(read_digest(&job->curve, verifying->factors[ECC_OF_GENERATOR], digest, digest_size));
    return ecc_read_signature_var(&job->curve, verifying->r, job->k, signature, signature_size);
}

ecc_status ecc_verify_prepare_var(ecc_verifying *verifying, ecc_curve_id curve,
                                  const uint8_t *public_key, size_t public_key_size,
                                  const uint8_t *digest, size_t digest_size,
                                  const uint8_t *signature, size_t signature_size) {
    ecc_job *job = &verifying->job;
    ECC_TRY(ecc_open_curve(&job->curve, curve));
    ECC_TRY(ecc_read_point_var(&job->curve, &job->point, public_key, public_key_size));
    return ecc_verify_read_var(verifying, digest, digest_size, signature, signature_size);
}

void ecc_verify_find_factors_var(ecc_verifying *verifying) {
    ecc_job *job = &verifying->job;
    if (ECC_IS_SMALL) { /* signing's steps, which most programs link anyway */
        ecc_words_copy(verifying->factors[ECC_OF_KEY], verifying->r, ECC_SCALAR_WORDS);
        ecc_scalar_divide_pair(&job->curve, verifying->factors, job->k);
        ecc_scalar_from_montgomery(&job->curve, verifying->factors[ECC_OF_KEY]);
    } else {
        ecc_scalar_invert_var(&job->curve, job->k, job->k);
        ecc_verify_find_factor(verifying, ECC_OF_KEY);
        ecc_verify_find_factor(verifying, ECC_OF_GENERATOR);
    }
}

/* As a number, x is one of the few r + jn that the field has room for. Trying each against X / Z
 * saves an inversion. */
ecc_status ecc_verify_finish_var(ecc_verifying *verifying) {
    const ecc_curve *curve = &verifying->job.curve;
    const ecc_field *field = &curve->field;
    const ecc_point *point = &verifying->job.point;
    ecc_scalar candidate, n;
    ecc_scalar_order(curve, n);
    ecc_words_copy(candidate, verifying->r, ECC_SCALAR_WORDS);
    while (!ecc_words_at(candidate, ECC_SCALAR_WORDS, field->bits)) {
        uint8_t bytes[4 * ECC_FE_WORDS];
        ecc_fe x;
        ecc_words_to_bytes(bytes, field->size, candidate);
        if (!ecc_fe_from_bytes_var(field, x, bytes)) {
            break;
        }
        ecc_fe_mul(field, x, x, point->z);
        if (ecc_fe_equal(field, x, point->x) && !ecc_fe_is_zero(field, point->z)) {
            return ECC_OK;
        }
        (void)ecc_words_add(candidate, candidate, n, ECC_SCALAR_WORDS);
    }
    return ECC_ERROR_SIGNATURE_MISMATCH;
}
