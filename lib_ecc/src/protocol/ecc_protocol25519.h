/* The steps of X25519 and Ed25519 that lib_ecc and lib_ecc_par share, as in ecc_protocol.h. */
#ifndef ECC_PROTOCOL25519_H
#define ECC_PROTOCOL25519_H

#include "ecc_call.h"
#include "ecc_ed25519.h"
#include "ecc_edwards.h"
#include "ecc_sha.h"
#include "ecc_x25519.h"

/* Returns ECC_OK if the buffer has exactly the expected size, ECC_ERROR_NULL if it is missing, and
 * else the status `otherwise`. */
static inline ecc_status ecc_check_size(const uint8_t *bytes, size_t size, size_t expected,
                                        ecc_status otherwise) {
    ECC_TRY(ecc_check_buffer(bytes, size));
    return size == expected ? ECC_OK : otherwise;
}

/* ecc_25519_scalars.c has what both protocols share. */

/* Returns ECC_ERROR_FAULT unless the point is on the curve, for the reason that
 * ecc_check_multiple() gives. The point may be secret and need not be affine. Only the verdict is
 * declassified. */
ecc_status ecc_edwards_check_multiple(const ecc_edwards_point *point);

/* r = 32 bytes, clamped as both RFCs do: a multiple of 8 whose leading one is bit 254. */
void ecc_25519_clamp(ecc_scalar r, const uint8_t *bytes);

/* r = 64 little-endian bytes, mod L. */
void ecc_25519_reduce_digest(ecc_scalar r, const uint8_t digest[2 * ECC_25519_SIZE]);

/* r = 32 bytes, clamped, mod L. That is as good a multiplier for the base point. */
void ecc_25519_base_scalar(ecc_scalar r, const uint8_t *bytes);

/* ecc_x25519.c has the steps of X25519. */

enum { ECC_X25519_STEPS = 255 };

/* Checks the arguments of ecc_x25519(), recodes the clamped key into the ladder's digits, and sets
 * its two points in ECC_25519_REGISTERS registers. Next, the caller runs ecc_program_x25519_step()
 * once for each digit, and inverts register Z2. */
ecc_status ecc_x25519_prepare(ecc_fe25519 *registers, uint8_t digits[ECC_X25519_STEPS],
                              const uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                              size_t private_key_size, const uint8_t *peer, size_t peer_size);

/* Writes u = x / z, from x and the inverse of z. Returns ECC_ERROR_POINT_ORDER if it is all zeros,
 * and only that fact is declassified. Out: x is overwritten. */
ecc_status ecc_x25519_finish(uint8_t *u, ecc_fe25519 x, const ecc_fe25519 inverse);

/* Checks the arguments of ecc_x25519_public_key(), and sets k to the clamped key mod L. Next, the
 * caller works out k times the Edwards base point. */
ecc_status ecc_x25519_public_prepare(ecc_scalar k, const uint8_t *public_key,
                                     size_t public_key_size, const uint8_t *private_key,
                                     size_t private_key_size);

/* Checks that multiple, and sets its x and z so that x / z is its u on Curve25519. Next, the caller
 * inverts z, and calls ecc_x25519_finish(). */
ecc_status ecc_x25519_from_edwards(ecc_edwards_point *point);

/* ecc_ed25519_sign.c has the steps that load a key and sign. Before each finish step, the caller
 * sets the job's point to its k times the base point, and then inverts that point's z. */

typedef struct {
    ecc_edwards_point point;
    ecc_scalar k;
    uint8_t digest[64]; /* the SHA-512 that k comes from */
} ecc_ed25519_job;

/* Checks the arguments of ecc_ed25519_load_key(), and sets job->digest and job->k from the seed. */
ecc_status ecc_ed25519_load_prepare(ecc_ed25519_job *job, const ecc_ed25519_key *key,
                                    const uint8_t *public_key, size_t public_key_size,
                                    const uint8_t *seed, size_t seed_size);

/* Checks the job's point, fills and seals the key, and writes the public key. */
ecc_status ecc_ed25519_load_finish(ecc_ed25519_job *job, ecc_ed25519_key *key, uint8_t *public_key);

enum { ECC_ED25519_SHORT_MESSAGE = 256 };

/* The nonce and the challenge must come from the same key and message, or two signatures can share
 * a nonce, which gives the key away. So signing works on its own copies of them. */
typedef struct {
    ecc_ed25519_job job;
    ecc_ed25519_key key;
    const uint8_t *message;
    size_t message_size;
    uint8_t text[ECC_ED25519_SHORT_MESSAGE]; /* a short message, or each piece of a long one */
} ecc_ed25519_signing;

/* Checks the arguments of ecc_ed25519_sign(), and copies the key and any short message. */
ecc_status ecc_ed25519_sign_prepare(ecc_ed25519_signing *signing, const uint8_t *signature,
                                    size_t signature_size, const ecc_ed25519_key *key,
                                    const uint8_t *message, size_t message_size);

/* Sets job.k to the nonce. */
void ecc_ed25519_find_nonce(ecc_ed25519_signing *signing, ecc_hash_helper helper);

/* Checks the job's point, and writes the signature. It may give ECC_ERROR_FAULT, or for a long
 * message ECC_ERROR_CHANGED. */
ecc_status ecc_ed25519_sign_finish(ecc_ed25519_signing *signing, uint8_t *signature,
                                   ecc_hash_helper helper);

/* ecc_ed25519_verify.c has the steps that end a verification. */

typedef struct {
    ecc_ed25519_verifier taken;
    ecc_scalar k;
    ecc_edwards_teeth s;
} ecc_ed25519_verifying;

/* Moves a started verifier into verifying->taken, and recodes its S into verifying->s. Out: the
 * caller's verifier is spent. The next two functions may then run in either order, or side by
 * side. */
ecc_status ecc_ed25519_take_verifier(ecc_ed25519_verifying *verifying,
                                     ecc_ed25519_verifier *verifier);

/* Ends the hash, and sets verifying->k to the challenge mod L. */
void ecc_ed25519_find_challenge(ecc_ed25519_verifying *verifying);

/* r = minus the public key, which is affine. It refuses a key that is not on the curve or has small
 * order. The signature is right just if k times that, plus S times the base point, is its R. */
ecc_status ecc_ed25519_read_key_var(const ecc_ed25519_verifying *verifying, ecc_edwards_point *r);

#endif
