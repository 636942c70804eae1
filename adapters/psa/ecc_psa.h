/* The entry points of a transparent driver, with the arguments that the PSA driver interface gives
 * them. An application calls psa/crypto.h, and never these. */
#ifndef ECC_PSA_H
#define ECC_PSA_H

#include "psa/crypto.h"

/* Whether the key is the driver's: an elliptic-curve key that no secure element holds. For those
 * the driver's answer is final, so nothing falls back on slower or laxer code. */
static inline int ecc_psa_takes(const psa_key_attributes_t *attributes) {
    return PSA_KEY_TYPE_IS_ECC(psa_get_key_type(attributes)) &&
           PSA_KEY_LIFETIME_GET_LOCATION(psa_get_key_lifetime(attributes)) ==
               PSA_KEY_LOCATION_LOCAL_STORAGE;
}

psa_status_t ecc_psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data,
                                size_t data_size, uint8_t *key, size_t key_room, size_t *key_size,
                                size_t *bits);
psa_status_t ecc_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key,
                                       size_t key_size, uint8_t *data, size_t data_room,
                                       size_t *data_size);
psa_status_t ecc_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key,
                                  size_t key_room, size_t *key_size);
psa_status_t ecc_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                               size_t key_size, psa_algorithm_t algorithm, const uint8_t *digest,
                               size_t digest_size, uint8_t *signature, size_t signature_room,
                               size_t *signature_size);
psa_status_t ecc_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                                 size_t key_size, psa_algorithm_t algorithm, const uint8_t *digest,
                                 size_t digest_size, const uint8_t *signature,
                                 size_t signature_size);
psa_status_t ecc_psa_key_agreement(const psa_key_attributes_t *attributes, const uint8_t *key,
                                   size_t key_size, psa_algorithm_t algorithm, const uint8_t *peer,
                                   size_t peer_size, uint8_t *secret, size_t secret_room,
                                   size_t *secret_size);

#endif
