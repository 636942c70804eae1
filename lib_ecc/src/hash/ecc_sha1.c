#include "ecc_sha.h"
#include "ecc_sha_constants.h"

#define rotate_left(x, count) ecc_rotate_right(x, 32 - (count))

void ecc_sha1_block(uint32_t state[5], const uint8_t *block) {
    uint32_t w[16], a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
    for (size_t stage = 0, t = 0; stage < 4; stage++) {
        for (; t < 20 * (stage + 1); t++) {
            w[t % 16] =
                t < 16 ? ecc_big_endian_word(block + 4 * t)
                       : rotate_left(
                             w[(t + 13) % 16] ^ w[(t + 8) % 16] ^ w[(t + 2) % 16] ^ w[t % 16], 1);
            const uint32_t combined = stage == 0   ? d ^ (b & (c ^ d))
                                      : stage == 2 ? (b & c) | (d & (b | c))
                                                   : b ^ c ^ d;
            const uint32_t next = rotate_left(a, 5) + combined + e +
                                  ecc_rom_word(ecc_sha1_rounds + stage) + w[t % 16];
            e = d;
            d = c;
            c = rotate_left(b, 30);
            b = a;
            a = next;
        }
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
}
