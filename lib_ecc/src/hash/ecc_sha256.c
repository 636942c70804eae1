#include "ecc_sha.h"
#include "ecc_sha_constants.h"

#if ECC_HASHES_MANY_BLOCKS

void ecc_sha256_block(uint32_t state[8], const uint8_t *block) {
    ecc_sha256_blocks(state, block, ecc_sha256_rounds, 1);
}

#elif ECC_HAS_SHA_KERNELS

void ecc_sha256_kernel(uint32_t state[8], const uint8_t *block, const uint32_t constants[64]);

void ecc_sha256_block(uint32_t state[8], const uint8_t *block) {
    ecc_sha256_kernel(state, block, ecc_sha256_rounds);
}

#else

typedef uint32_t word;
enum { ROUNDS = 64 };

#define ROTATE ecc_rotate_right
#define big_sigma0(x) (ROTATE(x, 2) ^ ROTATE(x, 13) ^ ROTATE(x, 22))
#define big_sigma1(x) (ROTATE(x, 6) ^ ROTATE(x, 11) ^ ROTATE(x, 25))
#define small_sigma0(x) (ROTATE(x, 7) ^ ROTATE(x, 18) ^ (x) >> 3)
#define small_sigma1(x) (ROTATE(x, 17) ^ ROTATE(x, 19) ^ (x) >> 10)
#define message_word ecc_big_endian_word
#define round_constant(t) ecc_rom_word(ecc_sha256_rounds + (t))

#include "ecc_sha2_block.h"

void ecc_sha256_block(uint32_t state[8], const uint8_t *block) {
    compress(state, block);
}

#endif
