/* HMAC with a prepared key, which saves two blocks on every message after the first. */
#ifndef ECC_HMAC_H
#define ECC_HMAC_H

#include "ecc_sha.h"

enum { ECC_HMAC_INNER, ECC_HMAC_OUTER };

typedef struct {
    uint32_t states[2][ECC_MAX_DIGEST_SIZE / 4]; /* after the inner and the outer padded key */
    ecc_hash_id hash;
    ecc_hash_helper helper; /* for every block under this key */
} ecc_hmac_key;

/* Prepares a key of any size, by hashing its inner and its outer padded block. In: an enabled
 * hash. */
void ecc_hmac_set_key(ecc_hmac_key *key, ecc_hash_id hash, const uint8_t *bytes, size_t size);

/* Prepares both sides of a key. In: key->hash and key->helper are set, and size is at most a block.
 */
void ecc_hmac_set_sides(ecc_hmac_key *key, const uint8_t *bytes, size_t size);

/* Starts a MAC under a prepared key. Next, the caller passes the message to ecc_sha_absorb(). */
void ecc_hmac_begin(ecc_hash_context *context, const ecc_hmac_key *key);

/* Writes the MAC, which has the size of a digest. In: `key` is the one that the context began
 * with. */
void ecc_hmac_end(ecc_hash_context *context, const ecc_hmac_key *key, uint8_t *mac);

#endif
