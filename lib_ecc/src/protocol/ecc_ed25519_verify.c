/* Ed25519's verification (RFC 8032, 5.1.7): the steps, and the public functions. */
#include "ecc_protocol25519.h"

#if ECC_CONF_ED25519

enum { BYTES = ECC_25519_SIZE, SIGNATURE_SIZE = 2 * BYTES };

/* s = the second half of a signature, as a number that may be L or more. */
static void read_s(ecc_scalar s, const uint8_t *signature) {
    ecc_words_set(s, 0, ECC_SCALAR_WORDS);
    ecc_25519_read(s, signature + BYTES);
}

/* Does the work of ecc_ed25519_verify_start(), but does not clear the verifier after a failure. The
 * key and the signature are copied before they are checked, so what is checked is what is used,
 * even if another task changes the caller's buffers. */
static ecc_status start(ecc_ed25519_verifier *verifier, const uint8_t *public_key,
                        size_t public_key_size, const uint8_t *signature, size_t signature_size) {
    ecc_scalar s, order;
    ecc_curve group;
    ECC_TRY(ecc_check_buffer(verifier, sizeof *verifier));
    ECC_TRY(ecc_check_size(public_key, public_key_size, BYTES, ECC_ERROR_POINT_ENCODING));
    memcpy(verifier->public_key, public_key, BYTES);
    ECC_TRY(ecc_edwards_is_canonical_var(verifier->public_key) ? ECC_OK : ECC_ERROR_POINT_ENCODING);
    ECC_TRY(
        ecc_check_size(signature, signature_size, SIGNATURE_SIZE, ECC_ERROR_SIGNATURE_ENCODING));
    memcpy(verifier->signature, signature, SIGNATURE_SIZE);
    ecc_edwards_load_group(&group);
    ecc_scalar_order(&group, order);
    read_s(s, verifier->signature);
    if (!ecc_words_less(s, order, ECC_25519_WORDS) ||
        !ecc_edwards_is_canonical_var(verifier->signature)) {
        return ECC_ERROR_SIGNATURE_ENCODING;
    }
    ecc_sha_begin(&verifier->hash, ECC_SHA512);
    ecc_sha_absorb(&verifier->hash, verifier->signature, BYTES);
    ecc_sha_absorb(&verifier->hash, verifier->public_key, BYTES);
    verifier->hash.in_use = ECC_HASH_IN_USE;
    return ECC_OK;
}

ecc_status ecc_ed25519_verify_start(ecc_ed25519_verifier *verifier, const uint8_t *public_key,
                                    size_t public_key_size, const uint8_t *signature,
                                    size_t signature_size) {
    return ecc_conclude(start(verifier, public_key, public_key_size, signature, signature_size),
                        (uint8_t *)verifier, sizeof *verifier);
}

/* Returns ECC_OK for a verifier that has been started and is not yet spent, and otherwise
 * ECC_ERROR_NULL or ECC_ERROR_STATE. */
static ecc_status check_started(const ecc_ed25519_verifier *verifier) {
    ECC_TRY(ecc_check_buffer(verifier, sizeof *verifier));
    return verifier->hash.in_use == ECC_HASH_IN_USE && verifier->hash.hash == ECC_SHA512
               ? ECC_OK
               : ECC_ERROR_STATE;
}

ecc_status ecc_ed25519_verify_update(ecc_ed25519_verifier *verifier, const uint8_t *piece,
                                     size_t piece_size) {
    ECC_TRY(check_started(verifier));
    ECC_TRY(
        ecc_conclude(ecc_check_buffer(piece, piece_size), (uint8_t *)verifier, sizeof *verifier));
    ecc_sha_absorb(&verifier->hash, piece, piece_size);
    return ECC_OK;
}

ecc_status ecc_ed25519_take_verifier(ecc_ed25519_verifying *verifying,
                                     ecc_ed25519_verifier *verifier) {
    ecc_scalar s;
    ECC_TRY(check_started(verifier));
    verifying->taken = *verifier;
    memset(verifier, 0, sizeof *verifier);
    read_s(s, verifying->taken.signature);
    ecc_edwards_recode(&verifying->s, s, ECC_PUBLIC_VAR);
    return ECC_OK;
}

void ecc_ed25519_find_challenge(ecc_ed25519_verifying *verifying) {
    uint8_t digest[2 * BYTES];
    ecc_sha_end(&verifying->taken.hash, digest);
    ecc_25519_reduce_digest(verifying->k, digest);
}

ecc_status ecc_ed25519_read_key_var(const ecc_ed25519_verifying *verifying, ecc_edwards_point *r) {
    if (!ecc_edwards_decode_var(r, verifying->taken.public_key)) {
        return ECC_ERROR_POINT_NOT_ON_CURVE;
    }
    ecc_edwards_negate_if_odd(r, 1);
    return ecc_edwards_has_small_order_var(r) ? ECC_ERROR_POINT_ORDER : ECC_OK;
}

/* R is compared as bytes, since one core inverts faster than it decodes. */
ecc_status ecc_ed25519_verify_finish(ecc_ed25519_verifier *verifier) {
    ecc_ed25519_verifying verifying;
    ecc_edwards_point sum, other;
    uint8_t r[BYTES];
    ECC_TRY(ecc_ed25519_take_verifier(&verifying, verifier));
    ECC_TRY(ecc_ed25519_read_key_var(&verifying, &other));
    ecc_ed25519_find_challenge(&verifying);
    ecc_edwards_mul_var(&sum, verifying.k, &other);
    ecc_edwards_comb_part(&other, &verifying.s, 0, ECC_EDWARDS_DIGITS);
    ecc_edwards_add_to(&sum, &other);
    ecc_25519_invert(sum.z);
    ecc_edwards_scale_to_affine(&sum);
    ecc_edwards_encode(r, &sum);
    return memcmp(r, verifying.taken.signature, BYTES) ? ECC_ERROR_SIGNATURE_MISMATCH : ECC_OK;
}

ecc_status ecc_ed25519_verify(const uint8_t *public_key, size_t public_key_size,
                              const uint8_t *message, size_t message_size, const uint8_t *signature,
                              size_t signature_size) {
    ecc_ed25519_verifier verifier;
    ECC_TRY(ecc_ed25519_verify_start(&verifier, public_key, public_key_size, signature,
                                     signature_size));
    ECC_TRY(ecc_ed25519_verify_update(&verifier, message, message_size));
    return ecc_ed25519_verify_finish(&verifier);
}

#endif
