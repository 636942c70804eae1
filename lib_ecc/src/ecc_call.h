/* What every public function does with statuses, outputs and its stack. */
#ifndef ECC_CALL_H
#define ECC_CALL_H

#include "ecc_arch.h"
#include "ecc_types.h"

#define ECC_TRY(call)                                                                              \
    do {                                                                                           \
        const ecc_status status_ = (call);                                                         \
        if (status_ != ECC_OK) {                                                                   \
            return status_;                                                                        \
        }                                                                                          \
    } while (0)

/* The body of a public function whose work, with secrets, is done by the ECC_WIPED `function`. */
#define ECC_RETURN_WIPED(function, estimate, arguments, output, output_size)                       \
    do {                                                                                           \
        const ecc_status status_ = function arguments;                                             \
        ECC_WIPE_AFTER(function, estimate);                                                        \
        return ecc_conclude(status_, output, output_size);                                         \
    } while (0)

/* Zeroes an output unless the status is ECC_OK, and returns the status. */
static inline ecc_status ecc_conclude(ecc_status status, uint8_t *output, size_t size) {
    if (status != ECC_OK && output) {
        memset(output, 0, size);
    }
    return status;
}

/* Returns ECC_ERROR_NULL if the buffer is NULL and its size is not 0, and otherwise ECC_OK. */
static inline ecc_status ecc_check_buffer(const void *buffer, size_t size) {
    return buffer || !size ? ECC_OK : ECC_ERROR_NULL;
}

/* Returns ECC_ERROR_OVERLAP if the two share a byte, and otherwise ECC_OK. It is for the few inputs
 * that are read again after some of the output has been written. */
static inline ecc_status ecc_check_apart(const uint8_t *output, size_t output_size,
                                         const uint8_t *input, size_t input_size) {
    const uintptr_t first = (uintptr_t)output, second = (uintptr_t)input;
    const int do_overlap =
        output_size && input_size && (second - first < output_size || first - second < input_size);
    return do_overlap ? ECC_ERROR_OVERLAP : ECC_OK;
}

/* Returns 1 if the bytes are all 00 or all FF, as an unfilled buffer or blank flash is, and
 * otherwise 0. They may be secret. In: size >= 1. */
static inline ecc_word ecc_is_blank(const uint8_t *bytes, size_t size) {
    /* Every bit must equal the first one: 0 - bit is 00 or FF. */
    const uint8_t fill = (uint8_t)(0 - ecc_opaque(bytes[0] & 1));
    uint8_t difference = 0;
    while (size--) {
        difference |= bytes[size] ^ fill;
    }
    return ecc_word_equal(difference, 0);
}

#endif
