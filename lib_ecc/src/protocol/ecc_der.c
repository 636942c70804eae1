/* DER: signatures and SubjectPublicKeyInfo, in both directions. All the data is public.
 *
 * Nothing here is as long as 256 bytes, so a length is one byte, or 0x81 and one byte. */
#include "ecc_protocol.h"

enum { INTEGER = 0x02, BIT_STRING = 0x03, SEQUENCE = 0x30, ONE_LENGTH_BYTE = 0x81 };

/* id-ecPublicKey, 1.2.840.10045.2.1 */
static const uint8_t ECC_ROM public_key_oid[] = {6, 7, 0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1};

/* Returns the size of an element with so many bytes of content, with its tag and its length. In:
 * content < 256. */
static size_t wrapped_size(size_t content) {
    return content + (content < 0x80 ? 2 : 3);
}

/* Writes the tag and the length of an element with so many bytes of content, and returns where that
 * content goes. In: content < 256. */
static uint8_t *write_header(uint8_t *at, uint8_t tag, size_t content) {
    *at++ = tag;
    if (content >= 0x80) {
        *at++ = ONE_LENGTH_BYTE;
    }
    *at++ = (uint8_t)content;
    return at;
}

/* Returns how many bytes of content the value takes as an INTEGER, which needs a zero sign bit
 * above its leading one. */
static size_t integer_size_var(const ecc_curve *curve, const ecc_scalar value) {
    return ecc_words_length_var(value, curve->order_words) / 8 + 1;
}

/* Does the work of ecc_signature_to_der(), but does not clear the output after a failure. */
static ecc_status to_der(ecc_curve_id id, uint8_t *der, size_t capacity, size_t *der_size,
                         const uint8_t *signature, size_t signature_size) {
    ecc_curve curve;
    ecc_scalar values[2];
    ECC_TRY(ecc_check_buffer(der_size, sizeof *der_size));
    *der_size = 0;
    ECC_TRY(ecc_open_curve(&curve, id));
    ECC_TRY(der ? ECC_OK : ECC_ERROR_NULL);
    ECC_TRY(ecc_read_signature_var(&curve, values[0], values[1], signature, signature_size));
    const size_t sizes[2] = {integer_size_var(&curve, values[0]),
                             integer_size_var(&curve, values[1])};
    const size_t content = wrapped_size(sizes[0]) + wrapped_size(sizes[1]);
    if (capacity < wrapped_size(content)) {
        return ECC_ERROR_OUTPUT_SIZE;
    }
    *der_size = wrapped_size(content);
    der = write_header(der, SEQUENCE, content);
    for (int i = 0; i < 2; i++) {
        der = write_header(der, INTEGER, sizes[i]);
        ecc_words_to_bytes(der, sizes[i], values[i]);
        der += sizes[i];
    }
    return ECC_OK;
}

ecc_status ecc_signature_to_der(ecc_curve_id curve, uint8_t *der, size_t der_capacity,
                                size_t *der_size, const uint8_t *signature, size_t signature_size) {
    return ecc_conclude(to_der(curve, der, der_capacity, der_size, signature, signature_size), der,
                        der_capacity);
}

/* A span is the input that has not yet been read. */
typedef struct {
    const uint8_t *at;
    size_t size;
} span;

/* Takes an element with that tag off the front of `input`, sets `content` to what it wraps, and
 * returns 1. Returns 0, and changes nothing, if the input has another tag, a length that is not in
 * its shortest form, or too few bytes. */
static int read_element(span *input, uint8_t tag, span *content) {
    const uint8_t *at = input->at;
    if (input->size < 3 || at[0] != tag) {
        return 0;
    }
    const size_t header = at[1] == ONE_LENGTH_BYTE ? 3 : 2, size = at[header - 1];
    if (header + size != wrapped_size(size) || header + size > input->size) {
        return 0;
    }
    *content = (span){at + header, size};
    *input = (span){at + header + size, input->size - header - size};
    return 1;
}

/* Takes an INTEGER off the front of `input`. Returns 1 if it is in strict DER and its value is in
 * [1, n - 1], and otherwise 0. */
static int read_integer(const ecc_curve *curve, span *input, ecc_scalar value) {
    span digits;
    if (!read_element(input, INTEGER, &digits) || digits.size > curve->order_size + 1U) {
        return 0;
    }
    ecc_words_from_bytes(value, ECC_SCALAR_WORDS, digits.at, digits.size);
    /* A negative or padded number is not the size that its magnitude would be written in. */
    return ecc_words_at(value, ECC_SCALAR_WORDS, curve->order_bits) == 0 &&
           ecc_scalar_is_valid(curve, value) && digits.size == integer_size_var(curve, value);
}

/* Does the work of ecc_signature_from_der(), but does not clear the output after a failure. */
static ecc_status from_der(ecc_curve_id id, uint8_t *signature, size_t signature_size, span der) {
    ecc_curve curve;
    ecc_scalar r, s;
    span pair;
    ECC_TRY(ecc_open_curve(&curve, id));
    ECC_TRY(ecc_check_output(&curve, signature, signature_size, ECC_SIZE_SIGNATURE));
    ECC_TRY(ecc_check_buffer(der.at, der.size));
    if (!read_element(&der, SEQUENCE, &pair) || der.size || !read_integer(&curve, &pair, r) ||
        !read_integer(&curve, &pair, s) || pair.size) {
        return ECC_ERROR_SIGNATURE_ENCODING;
    }
    ecc_words_to_bytes(signature, curve.order_size, r);
    ecc_words_to_bytes(signature + curve.order_size, curve.order_size, s);
    return ECC_OK;
}

ecc_status ecc_signature_from_der(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                                  const uint8_t *der, size_t der_size) {
    return ecc_conclude(from_der(curve, signature, signature_size, (span){der, der_size}),
                        signature, signature_size);
}

/* Returns the size of the curve's object identifier, with its tag and its length. */
static size_t oid_size(const ecc_curve *curve) {
    uint8_t content;
    ecc_rom_copy(&content, ecc_curve_oid(curve) + 1, 1);
    return wrapped_size(content);
}

/* Returns the size of what the outer SEQUENCE of a SubjectPublicKeyInfo wraps: the algorithm, and a
 * BIT STRING with an uncompressed point. */
static size_t spki_content_size(const ecc_curve *curve) {
    return wrapped_size(sizeof public_key_oid + oid_size(curve)) +
           wrapped_size(1 + ecc_curve_size(curve, ECC_SIZE_PUBLIC_KEY));
}

/* Does the work of ecc_export_spki(), but does not clear the output after a failure. */
static ecc_status export_spki(ecc_curve_id id, uint8_t *at, size_t size, span key) {
    ecc_curve curve;
    ecc_point p;
    ECC_TRY(ecc_open_curve(&curve, id));
    ECC_TRY(at ? ECC_OK : ECC_ERROR_NULL);
    if (size != wrapped_size(spki_content_size(&curve))) {
        return ECC_ERROR_OUTPUT_SIZE;
    }
    ECC_TRY(ecc_read_point_var(&curve, &p, key.at, key.size));
    at = write_header(at, SEQUENCE, spki_content_size(&curve));
    at = write_header(at, SEQUENCE, sizeof public_key_oid + oid_size(&curve));
    ecc_rom_copy(at, public_key_oid, sizeof public_key_oid);
    at += sizeof public_key_oid;
    ecc_rom_copy(at, ecc_curve_oid(&curve), oid_size(&curve));
    at += oid_size(&curve);
    at = write_header(at, BIT_STRING, 1 + ecc_curve_size(&curve, ECC_SIZE_PUBLIC_KEY));
    *at++ = 0; /* no unused bits */
    ecc_write_point(&curve, at, &p);
    return ECC_OK;
}

ecc_status ecc_export_spki(ecc_curve_id curve, uint8_t *result, size_t result_size,
                           const uint8_t *public_key, size_t public_key_size) {
    return ecc_conclude(
        export_spki(curve, result, result_size, (span){public_key, public_key_size}), result,
        result_size);
}

/* If `bytes` start with the `size` bytes in ROM, it takes those off and returns 1. Otherwise it
 * returns 0. */
static int take_known(span *bytes, const uint8_t *rom, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uint8_t known;
        ecc_rom_copy(&known, rom + i, 1);
        if (i == bytes->size || bytes->at[i] != known) {
            return 0;
        }
    }
    *bytes = (span){bytes->at + size, bytes->size - size};
    return 1;
}

/* Does the work of ecc_import_spki(), but does not clear the output after a failure. */
static ecc_status import_spki(ecc_curve_id id, uint8_t *key, size_t key_size, span spki) {
    ecc_curve curve;
    ecc_point p;
    span content, algorithm, bits;
    ECC_TRY(ecc_open_curve(&curve, id));
    ECC_TRY(ecc_check_output(&curve, key, key_size, ECC_SIZE_PUBLIC_KEY));
    ECC_TRY(ecc_check_buffer(spki.at, spki.size));
    if (!read_element(&spki, SEQUENCE, &content) || spki.size ||
        !read_element(&content, SEQUENCE, &algorithm) ||
        !read_element(&content, BIT_STRING, &bits) || content.size || !bits.size ||
        bits.at[0] != 0) {
        return ECC_ERROR_POINT_ENCODING;
    }
    if (!take_known(&algorithm, public_key_oid, sizeof public_key_oid) ||
        !take_known(&algorithm, ecc_curve_oid(&curve), oid_size(&curve)) || algorithm.size) {
        return ECC_ERROR_CURVE;
    }
    ECC_TRY(ecc_read_point_var(&curve, &p, bits.at + 1, bits.size - 1));
    ecc_write_point(&curve, key, &p);
    return ECC_OK;
}

ecc_status ecc_import_spki(ecc_curve_id curve, uint8_t *public_key, size_t public_key_size,
                           const uint8_t *spki, size_t spki_size) {
    return ecc_conclude(import_spki(curve, public_key, public_key_size, (span){spki, spki_size}),
                        public_key, public_key_size);
}

size_t ecc_size(ecc_curve_id curve, ecc_size_id what) {
    ecc_curve loaded;
    if (ecc_open_curve(&loaded, curve) != ECC_OK) {
        return 0;
    }
    switch (what) {
    case ECC_SIZE_SPKI: return wrapped_size(spki_content_size(&loaded));
    case ECC_SIZE_DER_SIGNATURE: return wrapped_size(2 * wrapped_size(loaded.order_bits / 8U + 1));
    case ECC_SIZE_PREPARED_KEY: return ecc_prepared_size(&loaded);
    default: return ecc_curve_size(&loaded, what);
    }
}
