/* Hashes, HMAC and HKDF. The conventions are those of ecc.h, which includes this file. */
#ifndef ECC_HASH_H
#define ECC_HASH_H

#include "ecc_types.h"

#define ECC_SHA1_DIGEST_SIZE 20
#define ECC_SHA224_DIGEST_SIZE 28
#define ECC_SHA256_DIGEST_SIZE 32
#define ECC_SHA384_DIGEST_SIZE 48
#define ECC_SHA512_DIGEST_SIZE 64

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* The members are private. It has room for SHA-512, whether that is enabled or not. */
typedef struct {
    uint32_t state[16], block[32];
    uint32_t bytes_low, bytes_high;
    uint32_t hash, in_use, helper;
} ecc_hash_context;

/* The size of a digest in bytes, or 0 if the hash is not enabled. */
size_t ecc_hash_size(ecc_hash_id hash);

ECC_MUST_CHECK ecc_status ecc_hash(ecc_hash_id hash, uint8_t *digest, size_t digest_size,
                                   const uint8_t *data, size_t data_size);

/* The same in pieces. Data at a multiple of 4 bytes is hashed fastest. ecc_hash_finish() wipes the
 * context, and so does an update that fails, so that no digest of partial data can follow. */
ECC_MUST_CHECK ecc_status ecc_hash_start(ecc_hash_context *context, ecc_hash_id hash);
ECC_MUST_CHECK ecc_status ecc_hash_update(ecc_hash_context *context, const uint8_t *data,
                                          size_t data_size);
ECC_MUST_CHECK ecc_status ecc_hash_finish(ecc_hash_context *context, uint8_t *digest,
                                          size_t digest_size);

/* RFC 2104. The MAC has the size of a digest. */
ECC_MUST_CHECK ecc_status ecc_hmac(ecc_hash_id hash, uint8_t *mac, size_t mac_size,
                                   const uint8_t *key, size_t key_size, const uint8_t *data,
                                   size_t data_size);

/* RFC 5869, extract and expand: up to 255 digests of key material. `salt` and `info` may be empty.
 * If `keys` is longer than a digest and overlaps `info`, it gives ECC_ERROR_OVERLAP. */
ECC_MUST_CHECK ecc_status ecc_hkdf(ecc_hash_id hash, uint8_t *keys, size_t keys_size,
                                   const uint8_t *secret, size_t secret_size, const uint8_t *salt,
                                   size_t salt_size, const uint8_t *info, size_t info_size);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
