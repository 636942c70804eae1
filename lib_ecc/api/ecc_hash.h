/* Hashes, HMAC, HKDF, and two helpers for secrets. The conventions are those of ecc.h, which
 * includes this file. */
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

/* The members are private, and secret. */
typedef struct {
    ecc_hash_context inner;
    uint32_t outer[16];
} ecc_hmac_context;

/* The same in pieces. ecc_hmac_finish() wipes the context, and so does any call that fails. */
ECC_MUST_CHECK ecc_status ecc_hmac_start(ecc_hmac_context *context, ecc_hash_id hash,
                                         const uint8_t *key, size_t key_size);
ECC_MUST_CHECK ecc_status ecc_hmac_update(ecc_hmac_context *context, const uint8_t *data,
                                          size_t data_size);
ECC_MUST_CHECK ecc_status ecc_hmac_finish(ecc_hmac_context *context, uint8_t *mac, size_t mac_size);

/* RFC 5869, extract and expand: up to 255 digests of key material. `salt` and `info` may be empty.
 * If `keys` is longer than a digest and overlaps `info`, it gives ECC_ERROR_OVERLAP. */
ECC_MUST_CHECK ecc_status ecc_hkdf(ecc_hash_id hash, uint8_t *keys, size_t keys_size,
                                   const uint8_t *secret, size_t secret_size, const uint8_t *salt,
                                   size_t salt_size, const uint8_t *info, size_t info_size);

/* Its two halves. The first makes a key of the size of a digest. The second takes one of at least
 * that size, or gives ECC_ERROR_KEY_SIZE. */
ECC_MUST_CHECK ecc_status ecc_hkdf_extract(ecc_hash_id hash, uint8_t *key, size_t key_size,
                                           const uint8_t *secret, size_t secret_size,
                                           const uint8_t *salt, size_t salt_size);
ECC_MUST_CHECK ecc_status ecc_hkdf_expand(ecc_hash_id hash, uint8_t *keys, size_t keys_size,
                                          const uint8_t *key, size_t key_size, const uint8_t *info,
                                          size_t info_size);

/* ECC_OK if the two are the same bytes, and otherwise ECC_ERROR_MISMATCH. Its time depends only on
 * the sizes. Use it, and not memcmp(), to check a MAC. No bytes at all never match, so a MAC that
 * is missing cannot pass. */
ECC_MUST_CHECK ecc_status ecc_compare(const uint8_t *first, size_t first_size,
                                      const uint8_t *second, size_t second_size);

/* Zeroes the bytes, even if nothing reads them again. It does nothing with NULL. */
void ecc_wipe(void *bytes, size_t size);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
