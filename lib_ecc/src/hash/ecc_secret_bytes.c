/* ecc_wipe() and ecc_compare(), of ecc_hash.h. */
#include "ecc_call.h"
#include "ecc_hash.h"

void ecc_wipe(void *bytes, size_t size) {
    if (bytes) {
        memset(bytes, 0, size);
        __asm__ volatile("" : : "r"(bytes) : "memory"); /* even if they are about to die */
    }
}

/* Only the verdict is declassified. */
ECC_WIPED(ecc_do_compare)
ecc_status ecc_do_compare(const uint8_t *first, size_t first_size, const uint8_t *second,
                          size_t second_size) {
    ecc_word difference = first_size != second_size || first_size == 0;
    ECC_TRY(ecc_check_buffer(first, first_size));
    ECC_TRY(ecc_check_buffer(second, second_size));
    for (size_t i = 0; i < first_size && i < second_size; i++) {
        difference = ecc_opaque(difference | (ecc_word)(first[i] ^ second[i]));
    }
    return ecc_declassify(ecc_word_equal(difference, 0)) ? ECC_OK : ECC_ERROR_MISMATCH;
}

ecc_status ecc_compare(const uint8_t *first, size_t first_size, const uint8_t *second,
                       size_t second_size) {
    ECC_RETURN_WIPED(ecc_do_compare, ECC_STACK_TO_READ_A_SCALAR,
                     (first, first_size, second, second_size), NULL, 0);
}
