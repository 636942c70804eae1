/* X25519 (RFC 7748). It needs ECC_CONF_X25519.
 *
 * Every key and secret has 32 bytes, in the RFC's order. Otherwise the conventions of ecc.h hold.
 */
#ifndef ECC_X25519_H
#define ECC_X25519_H

#include "ecc_types.h"

#define ECC_X25519_PRIVATE_KEY_SIZE 32
#define ECC_X25519_PUBLIC_KEY_SIZE 32
#define ECC_X25519_SHARED_SECRET_SIZE 32

#if ECC_CONF_X25519
#define ECC_X25519_CALL_ ECC_MUST_CHECK
#else
#define ECC_X25519_CALL_ ECC_NOT_BUILT_("define ECC_CONF_X25519 as 1 in ecc_conf.h")
#endif

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* A private key is any 32 random bytes. The library clamps them. */
ECC_X25519_CALL_ ecc_status ecc_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                                  const uint8_t *private_key,
                                                  size_t private_key_size);

/* The shared secret. It is not yet a key: pass it through ecc_hkdf().
 *
 * As the RFC asks, any 32 bytes are a peer: the top bit is ignored, and a number from p up is
 * reduced. A peer of small order would make the secret all zeros, and gives ECC_ERROR_POINT_ORDER.
 */
ECC_X25519_CALL_ ecc_status ecc_x25519(uint8_t *secret, size_t secret_size,
                                       const uint8_t *private_key, size_t private_key_size,
                                       const uint8_t *peer, size_t peer_size);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
