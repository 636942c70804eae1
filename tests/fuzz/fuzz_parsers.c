/* The first byte picks a curve, and the rest goes to each parser. Whatever one accepts must come
 * back byte for byte when it is written again, and whatever it refuses must leave zeros. */
#include <stdlib.h>
#include <string.h>

#include "ecc.h"

static void require(int condition) {
    if (!condition) {
        abort();
    }
}

/* Of exactly that size, so that AddressSanitizer sees a write past its end. */
static uint8_t *new_output(size_t size) {
    uint8_t *output = malloc(size);
    require(output != NULL);
    return memset(output, 0xa5, size);
}

static int is_zero(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && !memcmp(bytes, bytes + 1, size - 1);
}

static void parse_point(ecc_curve_id curve, const uint8_t *data, size_t size) {
    const size_t whole_size = ecc_size(curve, ECC_SIZE_PUBLIC_KEY);
    const size_t short_size = ecc_size(curve, ECC_SIZE_COMPRESSED_KEY);
    uint8_t *whole = new_output(whole_size), *compressed = new_output(short_size);
    if (ecc_decompress_key(curve, whole, whole_size, data, size) == ECC_OK) {
        require(ecc_compress_key(curve, compressed, short_size, whole, whole_size) == ECC_OK);
        require(size == whole_size || size == short_size);
        require(!memcmp(size == whole_size ? whole : compressed, data, size));
    } else {
        require(is_zero(whole, whole_size));
    }
    free(whole);
    free(compressed);
}

static void parse_signature(ecc_curve_id curve, const uint8_t *data, size_t size) {
    const size_t raw_size = ecc_size(curve, ECC_SIZE_SIGNATURE);
    const size_t capacity = ecc_size(curve, ECC_SIZE_DER_SIGNATURE);
    uint8_t *raw = new_output(raw_size), *der = new_output(capacity);
    size_t der_size = 0;
    if (ecc_signature_from_der(curve, raw, raw_size, data, size) == ECC_OK) {
        require(ecc_signature_to_der(curve, der, capacity, &der_size, raw, raw_size) == ECC_OK);
        require(der_size == size && !memcmp(der, data, size));
    } else {
        require(is_zero(raw, raw_size));
    }
    if (ecc_signature_to_der(curve, der, capacity, &der_size, data, size) == ECC_OK) {
        require(ecc_signature_from_der(curve, raw, raw_size, der, der_size) == ECC_OK);
        require(raw_size == size && !memcmp(raw, data, size));
    } else {
        require(der_size == 0 && is_zero(der, capacity));
    }
    free(raw);
    free(der);
}

/* The point may have been compressed. Its header then differs, and it ends in the same x. */
static void parse_spki(ecc_curve_id curve, const uint8_t *data, size_t size) {
    const size_t key_size = ecc_size(curve, ECC_SIZE_PUBLIC_KEY),
                 spki_size = ecc_size(curve, ECC_SIZE_SPKI);
    uint8_t *key = new_output(key_size), *spki = new_output(spki_size);
    if (ecc_import_spki(curve, key, key_size, data, size) == ECC_OK) {
        const size_t x_size = key_size / 2;
        require(ecc_export_spki(curve, spki, spki_size, key, key_size) == ECC_OK);
        require(size == spki_size
                    ? !memcmp(spki, data, size)
                    : size < spki_size && !memcmp(key + 1, data + size - x_size, x_size));
    } else {
        require(is_zero(key, key_size));
    }
    free(key);
    free(spki);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] >= 1 && data[0] <= ECC_LAST_CURVE) {
        parse_point((ecc_curve_id)data[0], data + 1, size - 1);
        parse_signature((ecc_curve_id)data[0], data + 1, size - 1);
        parse_spki((ecc_curve_id)data[0], data + 1, size - 1);
    }
    return 0;
}
