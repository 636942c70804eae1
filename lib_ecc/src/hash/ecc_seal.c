#include "ecc_seal.h"

/* Each step is a permutation of the sum, so a change to any one byte changes the seal. It takes no
 * product, as a long one's time can depend on its operands. */
uint32_t ecc_seal(const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint32_t sum = 0x5ea1ed01;
    while (size-- > 0) {
        sum += *next++;
        sum ^= sum >> 8;
        sum += sum << 8;
    }
    return sum;
}

ecc_status ecc_check_seal(const void *bytes, size_t size, uint32_t seal) {
    return ecc_declassify(ecc_word_equal(ecc_seal(bytes, size), seal)) ? ECC_OK : ECC_ERROR_STATE;
}
