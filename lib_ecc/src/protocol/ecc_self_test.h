/* The known answers of ecc_self_test(), which codegen/answers.py works out with other software. */
#ifndef ECC_SELF_TEST_H
#define ECC_SELF_TEST_H

#include "ecc_curve.h"

enum { ECC_ANSWER_SIZE = 16 };

/* Each answer is the start of a SHA-256 digest, in ROM. A function returns NULL if its hash or
 * curve is not enabled. */

/* This digests the HMAC whose key and message are both the bytes 0, 1, ..., 79. */
const uint8_t *ecc_hash_answer(int hash);

/* This digests three things in a row: the key pair whose entropy is the bytes 0, 1, 2 and so on,
 * its ECDH secret with itself, and its signature of the digest 0, 1, ..., 31. */
const uint8_t *ecc_curve_answer(int curve);

/* This digests 64 bytes from a generator that was started with the bytes 0 to 47, and reseeded with
 * the bytes 48 to 79. */
extern const uint8_t *const ecc_generator_answer;

/* These digest the public key for the private key 0, 1, ..., 31, followed by its secret with
 * itself, or by its signature of the bytes 0 to 79. */
extern const uint8_t *const ecc_x25519_answer, *const ecc_ed25519_answer;

#endif
