/* Sizes, and the way of keys, points and signatures from and to bytes. */
#include "ecc_protocol.h"

enum { INFINITY_TAG = 0, COMPRESSED_TAG = 2, UNCOMPRESSED_TAG = 4 };

size_t ecc_curve_size(const ecc_curve *curve, ecc_size_id what) {
    const size_t coordinate = curve->field.size, scalar = curve->order_size;
    switch (what) {
    case ECC_SIZE_PRIVATE_KEY: return scalar;
    case ECC_SIZE_PUBLIC_KEY: return 1 + 2 * coordinate;
    case ECC_SIZE_COMPRESSED_KEY: return 1 + coordinate;
    case ECC_SIZE_SHARED_SECRET: return coordinate;
    case ECC_SIZE_SIGNATURE: return 2 * scalar;
    case ECC_SIZE_ENTROPY: return scalar + 8;
    default: return 0;
    }
}

ecc_status ecc_open_curve(ecc_curve *curve, ecc_curve_id id) {
    return ecc_curve_load(curve, (int)id) ? ECC_OK : ECC_ERROR_CURVE;
}

ecc_status ecc_check_output(const ecc_curve *curve, const uint8_t *output, size_t size,
                            ecc_size_id what) {
    ECC_TRY(ecc_check_buffer(output, size));
    return size == ecc_curve_size(curve, what) ? ECC_OK : ECC_ERROR_OUTPUT_SIZE;
}

ecc_status ecc_read_private_key(const ecc_curve *curve, ecc_scalar k, const uint8_t *bytes,
                                size_t size) {
    ECC_TRY(ecc_check_buffer(bytes, size));
    if (size != curve->order_size) {
        return ECC_ERROR_KEY_SIZE;
    }
    return ecc_declassify(ecc_scalar_from_bytes(curve, k, bytes)) ? ECC_OK : ECC_ERROR_KEY_RANGE;
}

ecc_status ecc_read_point_var(const ecc_curve *curve, ecc_point *p, const uint8_t *bytes,
                              size_t size) {
    const ecc_field *field = &curve->field;
    ECC_TRY(ecc_check_buffer(bytes, size));
    if (size == 1 && bytes[0] == INFINITY_TAG) {
        return ECC_ERROR_POINT_ORDER;
    }
    const int is_whole = size == 1 + 2U * field->size && bytes[0] == UNCOMPRESSED_TAG;
    const int is_compressed = size == 1U + field->size && (bytes[0] & ~1) == COMPRESSED_TAG;
    if ((!is_whole && !is_compressed) || !ecc_fe_from_bytes_var(field, p->x, bytes + 1) ||
        (is_whole && !ecc_fe_from_bytes_var(field, p->y, bytes + 1 + field->size))) {
        return ECC_ERROR_POINT_ENCODING;
    }
    if (is_compressed) {
        ecc_point_solve_for_y_var(curve, p, bytes[0] & 1U);
    }
    ecc_fe_set_one(field, p->z);
    if (!ecc_point_is_on_curve(curve, p)) {
        return ECC_ERROR_POINT_NOT_ON_CURVE;
    }
    return ecc_point_has_order_n_var(curve, p) ? ECC_OK : ECC_ERROR_POINT_ORDER;
}

ecc_status ecc_read_signature_var(const ecc_curve *curve, ecc_scalar r, ecc_scalar s,
                                  const uint8_t *bytes, size_t size) {
    ECC_TRY(ecc_check_buffer(bytes, size));
    return size == 2 * (size_t)curve->order_size && ecc_scalar_from_bytes(curve, r, bytes) &&
                   ecc_scalar_from_bytes(curve, s, bytes + curve->order_size)
               ? ECC_OK
               : ECC_ERROR_SIGNATURE_ENCODING;
}

void ecc_write_point(const ecc_curve *curve, uint8_t *bytes, const ecc_point *p) {
    bytes[0] = UNCOMPRESSED_TAG;
    ecc_fe_to_bytes(&curve->field, bytes + 1, p->x);
    ecc_fe_to_bytes(&curve->field, bytes + 1 + curve->field.size, p->y);
}

/* Validates a public key, and writes it in the `form` ECC_SIZE_PUBLIC_KEY or
 * ECC_SIZE_COMPRESSED_KEY. It does not clear the output after a failure. */
static ecc_status convert_key(ecc_curve_id id, uint8_t *result, size_t result_size,
                              const uint8_t *key, size_t key_size, ecc_size_id form) {
    ecc_curve curve;
    ecc_point p;
    ECC_TRY(ecc_open_curve(&curve, id));
    ECC_TRY(ecc_check_output(&curve, result, result_size, form));
    ECC_TRY(ecc_read_point_var(&curve, &p, key, key_size));
    if (form == ECC_SIZE_PUBLIC_KEY) {
        ecc_write_point(&curve, result, &p);
    } else {
        result[0] = (uint8_t)(COMPRESSED_TAG | ecc_point_y_bit(&curve, &p));
        ecc_fe_to_bytes(&curve.field, result + 1, p.x);
    }
    return ECC_OK;
}

ecc_status ecc_compress_key(ecc_curve_id curve, uint8_t *result, size_t result_size,
                            const uint8_t *public_key, size_t public_key_size) {
    return ecc_conclude(convert_key(curve, result, result_size, public_key, public_key_size,
                                    ECC_SIZE_COMPRESSED_KEY),
                        result, result_size);
}

ecc_status ecc_decompress_key(ecc_curve_id curve, uint8_t *result, size_t result_size,
                              const uint8_t *public_key, size_t public_key_size) {
    return ecc_conclude(
        convert_key(curve, result, result_size, public_key, public_key_size, ECC_SIZE_PUBLIC_KEY),
        result, result_size);
}

ecc_status ecc_check_public_key(ecc_curve_id curve, const uint8_t *public_key,
                                size_t public_key_size) {
    ecc_curve loaded;
    ecc_point p;
    ECC_TRY(ecc_open_curve(&loaded, curve));
    return ecc_read_point_var(&loaded, &p, public_key, public_key_size);
}
