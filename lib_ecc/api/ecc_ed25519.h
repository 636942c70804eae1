/* Ed25519 (RFC 8032), with no context and no prehash. It needs ECC_CONF_ED25519.
 *
 * A seed and a public key have 32 bytes, and a signature 64, in the RFC's order. Otherwise the
 * conventions of ecc.h hold.
 *
 * Verification checks [S]B = R + [k]A without the cofactor, with k reduced, as OpenSSL does. It
 * refuses S from L up, and an A or R that is not encoded canonically. It refuses a key A of small
 * order, for which anyone can sign. An R of small order passes only if the equation holds. */
#ifndef ECC_ED25519_H
#define ECC_ED25519_H

#include "ecc_hash.h"

#define ECC_ED25519_SEED_SIZE 32
#define ECC_ED25519_PUBLIC_KEY_SIZE 32
#define ECC_ED25519_SIGNATURE_SIZE 64

#if ECC_CONF_ED25519
#define ECC_ED25519_CALL_ ECC_MUST_CHECK
#else
#define ECC_ED25519_CALL_ ECC_NOT_BUILT_("define ECC_CONF_ED25519 as 1 in ecc_conf.h")
#endif

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* A seed made ready to sign, with its own public key: two signatures of one message under different
 * public keys would give the private key away. The members are private, and are as secret as the
 * seed. Store the seed, not this. One that was never loaded, or has been overwritten, gives
 * ECC_ERROR_STATE. */
typedef struct {
    uint8_t scalar[32], prefix[32], public_key[32];
    uint32_t seal;
} ecc_ed25519_key;

/* A seed is any 32 random bytes. This gives both the key and its public half. */
ECC_ED25519_CALL_ ecc_status ecc_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                                  size_t public_key_size, const uint8_t *seed,
                                                  size_t seed_size);

/* If another task or a driver changes the message meanwhile, this either signs the message as it
 * read it once, or gives ECC_ERROR_CHANGED. For that, one of over 256 bytes is hashed three times.
 */
ECC_ED25519_CALL_ ecc_status ecc_ed25519_sign(uint8_t *signature, size_t signature_size,
                                              const ecc_ed25519_key *key, const uint8_t *message,
                                              size_t message_size);

/* ECC_OK if, and only if, it is a signature of the message by that key. All three are public. */
ECC_ED25519_CALL_ ecc_status ecc_ed25519_verify(const uint8_t *public_key, size_t public_key_size,
                                                const uint8_t *message, size_t message_size,
                                                const uint8_t *signature, size_t signature_size);

/* The members are private. */
typedef struct {
    ecc_hash_context hash;
    uint8_t public_key[32], signature[64];
} ecc_ed25519_verifier;

/* The same, for a message in pieces. Only the last call gives the verdict. After it, or after any
 * call that fails, the others give ECC_ERROR_STATE until the next start. */
ECC_ED25519_CALL_ ecc_status ecc_ed25519_verify_start(ecc_ed25519_verifier *verifier,
                                                      const uint8_t *public_key,
                                                      size_t public_key_size,
                                                      const uint8_t *signature,
                                                      size_t signature_size);
ECC_ED25519_CALL_ ecc_status ecc_ed25519_verify_update(ecc_ed25519_verifier *verifier,
                                                       const uint8_t *piece, size_t piece_size);
ECC_ED25519_CALL_ ecc_status ecc_ed25519_verify_finish(ecc_ed25519_verifier *verifier);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
