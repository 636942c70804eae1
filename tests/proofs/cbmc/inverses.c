/* ecc_signature_to_der() and ecc_signature_from_der() undo each other, whenever the first succeeds.
 *
 * By conversions.c, the digits of a size and the numbers that fit it are one to one. So the first
 * call only notes where each INTEGER's digits lie and what number they stand for. The second must
 * then convert just those places, and just those digits or that number. */
#include "library.h"

static const uint8_t *digits; /* at their places in the DER */
static struct {
    uint8_t start, end; /* which are below DER_ROOM; a narrow type saves the solver much work */
    ecc_scalar value;
} integers[2];

/* The conversions so far, in either call. Each has one for r and one for s. */
static unsigned reads, writes;
static int encodes_first, is_encoding;

static int is_in(size_t place, unsigned which) {
    return integers[which].start <= place && place < integers[which].end;
}

static ecc_word truncated(const ecc_word *a, unsigned i, size_t size) {
    const size_t whole = size / 4;
    return i < whole ? a[i] : i == whole && size % 4 ? a[i] % (1U << size % 4 * 8) : 0;
}

static void note(unsigned which, const uint8_t *bytes, size_t size, const ecc_word *value) {
    integers[which].start = (uint8_t)__CPROVER_POINTER_OFFSET(bytes);
    integers[which].end = (uint8_t)(integers[which].start + size);
    for (unsigned i = 0; i < ECC_SCALAR_WORDS; i++) {
        integers[which].value[i] = truncated(value, i, size);
    }
}

static void check_place(unsigned which, const uint8_t *bytes, size_t size) {
    PROVE(integers[which].start == __CPROVER_POINTER_OFFSET(bytes));
    PROVE(integers[which].end == integers[which].start + size);
}

static uint8_t der[DER_ROOM], der_again[DER_ROOM];

void ecc_words_from_bytes(ecc_word *r, unsigned n, const uint8_t *bytes, size_t size) {
    if (is_encoding) { /* these are the raw signature's bytes */
        portable_from_bytes(r, n, bytes, size);
        return;
    }
    const unsigned which = reads++;
    PROVE(__CPROVER_same_object(bytes, der) && n == ECC_SCALAR_WORDS && size <= 4 * n);
    if (encodes_first) {
        check_place(which, bytes, size);
        for (size_t i = 0; i < DER_ROOM; i++) {
            PROVE(!is_in(i, which) || der[i] == digits[i]);
        }
    } else {
        ecc_scalar any;
        note(which, bytes, size, any);
    }
    ecc_words_copy(r, integers[which].value, n);
}

void ecc_words_to_bytes(uint8_t *bytes, size_t size, const ecc_word *a) {
    if (!is_encoding) {
        portable_to_bytes(bytes, size, a);
        return;
    }
    const unsigned which = writes++;
    uint8_t *written = encodes_first ? der : der_again;
    PROVE(__CPROVER_same_object(bytes, written) && size <= 4 * ECC_SCALAR_WORDS);
    if (encodes_first) {
        note(which, bytes, size, a);
    } else {
        check_place(which, bytes, size);
        for (unsigned i = 0; i < ECC_SCALAR_WORDS; i++) {
            PROVE(truncated(a, i, size) == integers[which].value[i]);
        }
    }
    for (size_t i = 0; i < DER_ROOM; i++) {
        written[i] = is_in(i, which) ? digits[i] : written[i];
    }
}

void decoding_undoes_encoding(void) {
    uint8_t raw[RAW_SIZE], raw_again[RAW_SIZE], any_digits[DER_ROOM];
    size_t size;
    __CPROVER_havoc_object(der);
    encodes_first = is_encoding = 1;
    digits = any_digits;
    if (ecc_signature_to_der(CURVE, der, DER_ROOM, &size, raw, RAW_SIZE) == ECC_OK) {
        is_encoding = 0;
        PROVE(ecc_signature_from_der(CURVE, raw_again, RAW_SIZE, der, size) == ECC_OK);
        const size_t i = nondet_size();
        PROVE(i >= RAW_SIZE || raw_again[i] == raw[i]);
        REACH();
    }
}

void encoding_undoes_decoding(void) {
    uint8_t raw[RAW_SIZE];
    size_t size = nondet_size(), size_again;
    __CPROVER_assume(size <= DER_ROOM);
    __CPROVER_havoc_object(der);
    __CPROVER_havoc_object(der_again);
    digits = der;
    if (ecc_signature_from_der(CURVE, raw, RAW_SIZE, der, size) == ECC_OK) {
        is_encoding = 1;
        PROVE(ecc_signature_to_der(CURVE, der_again, DER_ROOM, &size_again, raw, RAW_SIZE) ==
              ECC_OK);
        const size_t i = nondet_size();
        PROVE(size_again == size && (i >= size || der_again[i] == der[i]));
        REACH();
    }
}
