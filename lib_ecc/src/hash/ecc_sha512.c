#include "ecc_sha.h"
#include "ecc_sha_constants.h"

#if ECC_HAS_SHA_KERNELS && ECC_USES_SHA512

void ecc_sha512_kernel(uint32_t state[16], const uint8_t *block, const uint32_t constants[160]);

void ecc_sha512_block(uint32_t state[16], const uint8_t *block) {
    ecc_sha512_kernel(state, block, ecc_sha512_rounds);
}

#else

typedef uint64_t word;
enum { ROUNDS = 80 };

#define ROTATE(x, count) ((x) >> (count) | (x) << (64 - (count)))
#define big_sigma0(x) (ROTATE(x, 28) ^ ROTATE(x, 34) ^ ROTATE(x, 39))
#define big_sigma1(x) (ROTATE(x, 14) ^ ROTATE(x, 18) ^ ROTATE(x, 41))
#define small_sigma0(x) (ROTATE(x, 1) ^ ROTATE(x, 8) ^ (x) >> 7)
#define small_sigma1(x) (ROTATE(x, 19) ^ ROTATE(x, 61) ^ (x) >> 6)

/* Returns the 64-bit word that has those halves. */
static word join(uint32_t high, uint32_t low) {
    return (word)high << 32 | low;
}

/* Returns the 64-bit word that 8 big-endian bytes spell. */
static word message_word(const uint8_t *bytes) {
    return join(ecc_big_endian_word(bytes), ecc_big_endian_word(bytes + 4));
}

/* Returns the constant of round t, from its two halves in ROM. */
static word round_constant(size_t t) {
    return join(ecc_rom_word(ecc_sha512_rounds + 2 * t),
                ecc_rom_word(ecc_sha512_rounds + 2 * t + 1));
}

#include "ecc_sha2_block.h"

void ecc_sha512_block(uint32_t state[16], const uint8_t *block) {
    word words[8];
    for (size_t i = 0; i < 8; i++) {
        words[i] = join(state[2 * i], state[2 * i + 1]);
    }
    compress(words, block);
    for (size_t i = 0; i < 8; i++) {
        state[2 * i] = (uint32_t)(words[i] >> 32);
        state[2 * i + 1] = (uint32_t)words[i];
    }
}

#endif
