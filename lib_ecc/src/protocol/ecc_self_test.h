/* The known answers of ecc_self_test(), which codegen/answers.py works out with other software. */
#ifndef ECC_SELF_TEST_H
#define ECC_SELF_TEST_H

#include "ecc_curve.h"

enum { ECC_ANSWER_SIZE = 16 };

/* Each answer is the start of a SHA-256 digest, in ROM. NULL unless that one is enabled. */

/* Of the HMAC whose key and message are both the bytes 0, 1, ..., 79. */
const uint8_t *ecc_hash_answer(int hash);

/* Of: the key pair made from as many of those bytes as it needs, its ECDH secret with itself, and
 * its SHA-256 signature of the first 32 of them. */
const uint8_t *ecc_curve_answer(int curve);

/* Of 64 bytes from a generator that was started with the first 48 of those bytes, and reseeded with
 * the other 32. */
extern const uint8_t *const ecc_generator_answer;

/* Of the public key for the first 32 of those bytes, and then its secret with itself, or its
 * signature of all 80. */
extern const uint8_t *const ecc_x25519_answer, *const ecc_ed25519_answer;

#endif
