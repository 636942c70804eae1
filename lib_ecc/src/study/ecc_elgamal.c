/* Textbook EC-ElGamal. */
#include "ecc_protocol.h"

#if ECC_CONF_STUDY
#include "ecc_study.h"

/* Writes the job's point plus `addend`. Infinity has no encoding of that size. */
static ecc_status write_sum_var(ecc_job *job, uint8_t *bytes, const ecc_point *addend) {
    ecc_point_add(&job->curve, &job->point, addend);
    if (ecc_fe_is_zero(&job->curve.field, job->point.z)) {
        return ECC_ERROR_POINT_ORDER;
    }
    return ecc_multiply_finish(job, bytes, ECC_WHOLE_POINT);
}

ECC_WIPED(ecc_do_encrypt_var)
ecc_status ecc_do_encrypt_var(ecc_curve_id curve, uint8_t *ciphertext, size_t size,
                              const uint8_t *key, size_t key_size, const uint8_t *message,
                              size_t message_size, const uint8_t *nonce, size_t nonce_size) {
    ecc_job job;
    ecc_point m;
    ECC_TRY(ecc_multiply_prepare(&job, curve, ciphertext, size % 2 ? 1 : size / 2, nonce,
                                 nonce_size, key, key_size, ECC_WHOLE_POINT));
    ECC_TRY(ecc_read_point_var(&job.curve, &m, message, message_size));
    ecc_mul(&job.curve, &job.point, job.k, &job.point);
    ECC_TRY(write_sum_var(&job, ciphertext + size / 2, &m));
    ecc_mul_generator(&job.curve, &job.point, job.k, ECC_SECRET);
    return ecc_multiply_finish(&job, ciphertext, ECC_WHOLE_POINT);
}

ecc_status ecc_study_elgamal_encrypt_var(ecc_curve_id curve, uint8_t *ciphertext,
                                         size_t ciphertext_size, const uint8_t *public_key,
                                         size_t public_key_size, const uint8_t *message,
                                         size_t message_size, const uint8_t *nonce,
                                         size_t nonce_size) {
    ECC_RETURN_WIPED(ecc_do_encrypt_var, ECC_STACK_TO_MULTIPLY + 28,
                     (curve, ciphertext, ciphertext_size, public_key, public_key_size, message,
                      message_size, nonce, nonce_size),
                     ciphertext, ciphertext_size);
}

ECC_WIPED(ecc_do_decrypt_var)
ecc_status ecc_do_decrypt_var(ecc_curve_id curve, uint8_t *message, size_t message_size,
                              const uint8_t *key, size_t key_size, const uint8_t *ciphertext,
                              size_t size) {
    ecc_job job;
    ecc_point masked;
    ECC_TRY(ecc_check_buffer(ciphertext, size));
    ECC_TRY(ecc_multiply_prepare(&job, curve, message, message_size, key, key_size, ciphertext,
                                 size / 2, ECC_WHOLE_POINT));
    ECC_TRY(ecc_read_point_var(&job.curve, &masked, ciphertext + size / 2, size - size / 2));
    ecc_point_negate(&job.curve, &job.point);
    ecc_mul(&job.curve, &job.point, job.k, &job.point);
    return write_sum_var(&job, message, &masked);
}

ecc_status ecc_study_elgamal_decrypt_var(ecc_curve_id curve, uint8_t *message, size_t message_size,
                                         const uint8_t *private_key, size_t private_key_size,
                                         const uint8_t *ciphertext, size_t ciphertext_size) {
    ECC_RETURN_WIPED(
        ecc_do_decrypt_var, ECC_STACK_TO_MULTIPLY + 28,
        (curve, message, message_size, private_key, private_key_size, ciphertext, ciphertext_size),
        message, message_size);
}

#endif
