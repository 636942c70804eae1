/* SHA-1 and SHA-2 (FIPS 180-4), without the checks and the wiping of the public functions. */
#ifndef ECC_SHA_H
#define ECC_SHA_H

#include "ecc_arch.h"
#include "ecc_hash.h"

#define ECC_USES_SHA512 (ECC_CONF_SHA384 || ECC_CONF_SHA512)
enum {
    ECC_MAX_DIGEST_SIZE = ECC_USES_SHA512 ? 64 : 32,
    ECC_MAX_BLOCK_SIZE = 2 * ECC_MAX_DIGEST_SIZE
};

/* What `in_use` holds in a caller's context from its start to its finish. Memory that was never
 * started is unlikely to. The library's own contexts do not set it. */
#define ECC_HASH_IN_USE ((uint32_t)0xd1635e7b)

/* A helper is a link to other cores, which then compress each block of a context in place of this
 * one (ecc_par_hashers.h). A context begins with none. */
typedef uint32_t ecc_hash_helper;
enum { ECC_NO_HELPER = 0 };
#define ECC_MAY_HAVE_HELPERS (ECC_HAS_SHA_KERNELS && !ECC_IS_SMALL)

/* Sets the helper of a context or a key. A build that has no helpers never touches that member. */
#if ECC_MAY_HAVE_HELPERS
#define ECC_SET_HELPER(holder, value) ((holder)->helper = (value))
#else
#define ECC_SET_HELPER(holder, value) ((void)(holder), (void)(0 && (value)))
#endif

/* Sends the helper both addresses, and pauses until it has compressed the block into the state. */
void ecc_ask_helper(ecc_hash_helper helper, uint32_t *state, const uint8_t *block);

/* Returns the size of the hash's block in bytes. Its state takes at most half as many. */
static inline size_t ecc_sha_block_size(uint32_t hash) {
    return ECC_USES_SHA512 && hash >= ECC_SHA384 ? 128 : 64;
}

/* Starts a digest of no bytes. In: an enabled hash. */
void ecc_sha_begin(ecc_hash_context *context, ecc_hash_id hash);

/* Hashes more bytes, at any address. It keeps in the context those that do not yet fill a block. */
void ecc_sha_absorb(ecc_hash_context *context, const uint8_t *data, size_t size);

/* Pads the message, and writes its digest. Out: the context still holds secrets, and must begin
 * again before another use. */
void ecc_sha_end(ecc_hash_context *context, uint8_t *digest);

/* Notes that so many more bytes have gone into the state. */
static inline void ecc_sha_count(ecc_hash_context *context, size_t size) {
    const uint64_t low = (uint64_t)context->bytes_low + size;
    context->bytes_low = (uint32_t)low;
    context->bytes_high += (uint32_t)(low >> 32);
}

/* Returns ECC_OK if the hash is enabled and the buffer has the size of its digest. Otherwise it
 * returns ECC_ERROR_HASH, ECC_ERROR_NULL or ECC_ERROR_OUTPUT_SIZE. */
ecc_status ecc_hash_check_digest(uint32_t hash, const uint8_t *digest, size_t size);

/* Returns the status that ecc_hash_update() gives for these arguments, and changes nothing. */
ecc_status ecc_hash_check_update(const ecc_hash_context *context, const uint8_t *data, size_t size);

/* Each of these three compresses one block into a state. In: the block is at a multiple of 4 bytes.
 * SHA-512 keeps each 64-bit word of its state with the high half first. */
void ecc_sha1_block(uint32_t state[5], const uint8_t *block);
void ecc_sha256_block(uint32_t state[8], const uint8_t *block);
void ecc_sha512_block(uint32_t state[16], const uint8_t *block);

/* Compresses `count` blocks in a row, with SHA-256's round constants. Only a port with
 * ECC_HASHES_MANY_BLOCKS has it. In: count >= 1, and the blocks are at a multiple of 4 bytes. */
void ecc_sha256_blocks(uint32_t state[8], const uint8_t *blocks, const uint32_t constants[64],
                       size_t count);

/* Returns the word that four big-endian bytes spell. They may be at any address. */
static inline uint32_t ecc_big_endian_word(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

#endif
