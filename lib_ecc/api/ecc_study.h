/* Methods kept for comparison and teaching. Do not ship them. They need ECC_CONF_STUDY. */
#ifndef ECC_STUDY_H
#define ECC_STUDY_H

#include "ecc.h"

#if !ECC_CONF_STUDY
#error "ecc_study.h needs ECC_CONF_STUDY defined as 1 in ecc_conf.h"
#endif

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* ecc_scalar_mul() by a Montgomery ladder: co-Z on prime curves, Lopez-Dahab on binary ones. */
ECC_MUST_CHECK ecc_status ecc_study_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                           const uint8_t *scalar, size_t scalar_size,
                                           const uint8_t *point, size_t point_size);

/* ecc_scalar_mul() by left-to-right double-and-add. Its timing gives the scalar away. */
ECC_MUST_CHECK ecc_status ecc_study_double_add_var(ecc_curve_id curve, uint8_t *result,
                                                   size_t result_size, const uint8_t *scalar,
                                                   size_t scalar_size, const uint8_t *point,
                                                   size_t point_size);

/* Textbook EC-ElGamal. It is unauthenticated: anyone can turn a ciphertext into one for a related
 * message, and decryption will not notice. The message is a point of order n, and the ciphertext is
 * two uncompressed points, nonce * G and message + nonce * public_key. The nonce has the size and
 * range of a private key, and must be random and used once. */
ECC_MUST_CHECK ecc_status ecc_study_elgamal_encrypt_var(ecc_curve_id curve, uint8_t *ciphertext,
                                                        size_t ciphertext_size,
                                                        const uint8_t *public_key,
                                                        size_t public_key_size,
                                                        const uint8_t *message, size_t message_size,
                                                        const uint8_t *nonce, size_t nonce_size);
ECC_MUST_CHECK ecc_status ecc_study_elgamal_decrypt_var(
    ecc_curve_id curve, uint8_t *message, size_t message_size, const uint8_t *private_key,
    size_t private_key_size, const uint8_t *ciphertext, size_t ciphertext_size);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
