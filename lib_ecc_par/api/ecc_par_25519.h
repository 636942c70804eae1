/* The calls of ecc_x25519.h and ecc_ed25519.h that multiply points, on several logical cores.
 * ecc_par.h says what `cores` means. */
#ifndef ECC_PAR_25519_H
#define ECC_PAR_25519_H

#include "ecc_ed25519.h"
#include "ecc_par_config.h"
#include "ecc_x25519.h"

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

ECC_X25519_CALL_ ecc_status ecc_par_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                                      const uint8_t *private_key,
                                                      size_t private_key_size, unsigned cores);

ECC_X25519_CALL_ ecc_status ecc_par_x25519(uint8_t *secret, size_t secret_size,
                                           const uint8_t *private_key, size_t private_key_size,
                                           const uint8_t *peer, size_t peer_size, unsigned cores);

ECC_ED25519_CALL_ ecc_status ecc_par_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                                      size_t public_key_size, const uint8_t *seed,
                                                      size_t seed_size, unsigned cores);

ECC_ED25519_CALL_ ecc_status ecc_par_ed25519_sign(uint8_t *signature, size_t signature_size,
                                                  const ecc_ed25519_key *key,
                                                  const uint8_t *message, size_t message_size,
                                                  unsigned cores);

ECC_ED25519_CALL_ ecc_status ecc_par_ed25519_verify(const uint8_t *public_key,
                                                    size_t public_key_size, const uint8_t *message,
                                                    size_t message_size, const uint8_t *signature,
                                                    size_t signature_size, unsigned cores);

ECC_ED25519_CALL_ ecc_status ecc_par_ed25519_verify_finish(ecc_ed25519_verifier *verifier,
                                                           unsigned cores);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
