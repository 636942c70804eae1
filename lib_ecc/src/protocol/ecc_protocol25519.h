/* The steps of X25519 and Ed25519 that lib_ecc and lib_ecc_par share, as in ecc_protocol.h. */
#ifndef ECC_PROTOCOL25519_H
#define ECC_PROTOCOL25519_H

#include "ecc_call.h"
#include "ecc_ed25519.h"
#include "ecc_edwards.h"
#include "ecc_x25519.h"

/* Checks an output or an input of exactly that size. */
static inline ecc_status ecc_check_size(const uint8_t *bytes, size_t size, size_t expected,
                                        ecc_status otherwise) {
    ECC_TRY(ecc_check_buffer(bytes, size));
    return size == expected ? ECC_OK : otherwise;
}

/* ecc_25519_scalars.c */

/* As ecc_check_multiple(), for a secret multiple of the base point, affine or not. */
ecc_status ecc_edwards_check_multiple(const ecc_edwards_point *point);

/* r = 32 bytes, clamped as both RFCs do: a multiple of 8 whose leading one is bit 254. */
void ecc_25519_clamp(ecc_scalar r, const uint8_t *bytes);

/* r = up to 64 little-endian bytes, mod L. */
void ecc_25519_reduce_scalar(ecc_scalar r, const uint8_t *bytes, size_t size);

/* r = 32 bytes, clamped, mod L. That is as good a multiplier for the base point. */
void ecc_25519_base_scalar(ecc_scalar r, const uint8_t *bytes);

/* ecc_x25519.c */

enum { ECC_X25519_STEPS = 255 };

/* Then ecc_program_x25519_step() runs once for each digit. */
ecc_status ecc_x25519_prepare(ecc_fe25519 *registers, uint8_t digits[ECC_X25519_STEPS],
                              const uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                              size_t private_key_size, const uint8_t *peer, size_t peer_size);
/* Whether the secret is all zeros is declassified. */
ecc_status ecc_x25519_finish(uint8_t *secret, ecc_fe25519 *registers);

/* Between these, point = k times the Edwards base point. */
ecc_status ecc_x25519_public_prepare(ecc_scalar k, const uint8_t *public_key,
                                     size_t public_key_size, const uint8_t *private_key,
                                     size_t private_key_size);
ecc_status ecc_x25519_public_finish(uint8_t *public_key, ecc_edwards_point *point);

/* ecc_ed25519_sign.c: between each prepare and its finish, point = k times the base point. */

typedef struct {
    ecc_edwards_point point;
    ecc_scalar k;
    uint8_t digest[64]; /* the SHA-512 that k comes from */
} ecc_ed25519_job;

ecc_status ecc_ed25519_load_prepare(ecc_ed25519_job *job, const ecc_ed25519_key *key,
                                    const uint8_t *public_key, size_t public_key_size,
                                    const uint8_t *seed, size_t seed_size);
ecc_status ecc_ed25519_load_finish(ecc_ed25519_job *job, ecc_ed25519_key *key, uint8_t *public_key);

enum { ECC_ED25519_SHORT_MESSAGE = 256 };

/* The nonce and the challenge must come from the same key and message, or two signatures can share
 * a nonce, which gives the key away. So signing works on its own copies of them. */
typedef struct {
    ecc_ed25519_job job;
    ecc_ed25519_key key;
    uint8_t text[ECC_ED25519_SHORT_MESSAGE]; /* a short message, or each piece of a long one */
} ecc_ed25519_signing;

ecc_status ecc_ed25519_sign_prepare(ecc_ed25519_signing *signing, const uint8_t *signature,
                                    size_t signature_size, const ecc_ed25519_key *key,
                                    const uint8_t *message, size_t message_size);
ecc_status ecc_ed25519_sign_finish(ecc_ed25519_signing *signing, uint8_t *signature,
                                   const uint8_t *message, size_t message_size);

/* ecc_ed25519_verify.c. The first two are independent, and come after ecc_ed25519_take_verifier().
 */

typedef struct {
    ecc_ed25519_verifier taken;
    ecc_scalar k;
    ecc_edwards_teeth s;
} ecc_ed25519_verifying;

/* It leaves the caller's verifier spent. */
ecc_status ecc_ed25519_take_verifier(ecc_ed25519_verifying *verifying,
                                     ecc_ed25519_verifier *verifier);
void ecc_ed25519_find_challenge(ecc_ed25519_verifying *verifying);
/* The tables are for minus the key. */
ecc_status ecc_ed25519_fill_tables_var(const ecc_ed25519_verifying *verifying,
                                       ecc_fe25519 *registers);
/* In: k times minus the key, which is overwritten, and S times the base point. */
ecc_status ecc_ed25519_compare_var(const ecc_ed25519_verifying *verifying, ecc_edwards_point *sum,
                                   const ecc_edwards_point *other);

#endif
