/* What the hashes share: buffering and padding. */
#include "ecc_sha.h"
#include "ecc_sha_constants.h"

size_t ecc_hash_size(ecc_hash_id hash) {
    return hash == ECC_SHA256                      ? ECC_SHA256_DIGEST_SIZE
           : ECC_CONF_SHA1 && hash == ECC_SHA1     ? ECC_SHA1_DIGEST_SIZE
           : ECC_CONF_SHA224 && hash == ECC_SHA224 ? ECC_SHA224_DIGEST_SIZE
           : ECC_CONF_SHA384 && hash == ECC_SHA384 ? ECC_SHA384_DIGEST_SIZE
           : ECC_CONF_SHA512 && hash == ECC_SHA512 ? ECC_SHA512_DIGEST_SIZE
                                                   : 0;
}

/* Compresses one block into the context's state, by the context's own hash. It does not count the
 * bytes. In: the block is at a multiple of 4 bytes. */
static void compress(ecc_hash_context *context, const uint8_t *block) {
    if (ECC_MAY_HAVE_HELPERS && context->helper) {
        ecc_ask_helper(context->helper, context->state, block);
    } else if (ECC_CONF_SHA1 && context->hash == ECC_SHA1) {
        ecc_sha1_block(context->state, block);
#if ECC_USES_SHA512
    } else if (context->hash >= ECC_SHA384) {
        ecc_sha512_block(context->state, block);
#endif
    } else {
        ecc_sha256_block(context->state, block);
    }
}

void ecc_sha_begin(ecc_hash_context *context, ecc_hash_id hash) {
    xassert(ecc_hash_size(hash));
    const uint32_t *start = ECC_CONF_SHA1 && hash == ECC_SHA1       ? ecc_sha1_start
                            : ECC_CONF_SHA224 && hash == ECC_SHA224 ? ecc_sha224_start
                            : ECC_CONF_SHA384 && hash == ECC_SHA384 ? ecc_sha384_start
                            : ECC_CONF_SHA512 && hash == ECC_SHA512 ? ecc_sha512_start
                                                                    : ecc_sha256_start;
    ecc_rom_copy(context->state, start, ecc_sha_block_size(hash) / 2);
    context->bytes_low = context->bytes_high = 0;
    context->hash = hash;
    ECC_SET_HELPER(context, ECC_NO_HELPER);
}

void ecc_sha_absorb(ecc_hash_context *context, const uint8_t *data, size_t size) {
    const size_t block_size = ecc_sha_block_size(context->hash);
    uint8_t *block = (uint8_t *)context->block;
    const int takes_many = ECC_HASHES_MANY_BLOCKS && !(ECC_MAY_HAVE_HELPERS && context->helper) &&
                           (context->hash == ECC_SHA256 || context->hash == ECC_SHA224);
    while (size > 0) {
        const size_t held = context->bytes_low & (block_size - 1);
        size_t taken = size < block_size - held ? size : block_size - held;
        const int in_place = taken == block_size && (uintptr_t)data % 4 == 0;
        if (!in_place) {
            ecc_copy_bytes(block + held, data, taken);
        }
        if (ECC_HASHES_MANY_BLOCKS && takes_many && in_place) { /* so that -O0 drops it too */
            taken = size - size % 64;
            ecc_sha256_blocks(context->state, data, ecc_sha256_rounds, size / 64);
        } else if (held + taken == block_size) {
            compress(context, in_place ? data : block);
        }
        ecc_sha_count(context, taken);
        data += taken;
        size -= taken;
    }
}

/* Writes the first size / 4 words, each big-endian, to any address. In: size is a multiple of 4. */
static void write_words(uint8_t *bytes, const uint32_t *words, size_t size) {
#if ECC_HAS_OWN_MOVES
    typedef uint32_t __attribute__((may_alias)) any_word;
    if ((uintptr_t)bytes % 4 == 0) {
        for (size_t i = size / 4; i-- > 0;) {
            ((any_word *)(void *)bytes)[i] = __builtin_bswap32(words[i]);
        }
        return;
    }
#endif
    for (size_t i = 0; i < size; i += 4) {
        const uint32_t word = *words++;
        bytes[i] = (uint8_t)(word >> 24);
        bytes[i + 1] = (uint8_t)(word >> 16);
        bytes[i + 2] = (uint8_t)(word >> 8);
        bytes[i + 3] = (uint8_t)word;
    }
}

void ecc_sha_end(ecc_hash_context *context, uint8_t *digest) {
    const size_t block_size = ecc_sha_block_size(context->hash);
    const size_t held = context->bytes_low & (block_size - 1);
    uint8_t *block = (uint8_t *)context->block;
    memset(block + held, 0, block_size - held);
    block[held] = 0x80;
    if (held >= block_size - block_size / 8) { /* the length takes an eighth of a block */
        compress(context, block);
        memset(block, 0, block_size);
    }
    const uint32_t bits[2] = {context->bytes_high << 3 | context->bytes_low >> 29,
                              context->bytes_low << 3};
    write_words(block + block_size - sizeof bits, bits, sizeof bits);
    compress(context, block);
    write_words(digest, context->state, ecc_hash_size((ecc_hash_id)context->hash));
}
