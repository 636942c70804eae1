/* ecc_add_points(). A protocol such as SPAKE2+ adds points that are secret. */
#include "ecc_protocol.h"

enum { UNCOMPRESSED_TAG = 4 };

/* r = the element of a prime field that field->size bytes spell. Returns 1 if they are below p, and
 * otherwise 0, in which case r is of no use. Unlike ecc_fe_from_bytes_var(), it has no branch. */
static ecc_word read_coordinate(const ecc_field *field, ecc_fe r, const uint8_t *bytes) {
    ecc_fe constant;
    ecc_words_from_bytes(r, ecc_field_words(field), bytes, field->size);
    ecc_fe_from_rom(field, constant, field->constants, ECC_FIELD_MODULUS);
    const ecc_word is_in_range = ecc_words_less(r, constant, ecc_field_words(field));
    ecc_fe_from_rom(field, constant, field->constants, ECC_PRIME_R_SQUARED);
    ecc_fe_mul(field, r, r, constant);
    return is_in_range;
}

/* Reads and validates a point, with the results and statuses of ecc_read_point_var(). An
 * uncompressed point on a prime curve may be secret, and only whether it is valid is declassified.
 * Its cofactor is 1, and the test of its equation has no branch. */
static __attribute__((noinline)) ecc_status ecc_read_secret_point(const ecc_curve *curve,
                                                                  ecc_point *p,
                                                                  const uint8_t *bytes,
                                                                  size_t size) {
    const ecc_field *field = &curve->field;
    if (!bytes || ecc_curve_is_binary(curve) ||
        size != ecc_curve_size(curve, ECC_SIZE_PUBLIC_KEY)) {
        return ecc_read_point_var(curve, p, bytes, size);
    }
    ecc_word is_well_formed = ecc_word_equal(bytes[0], UNCOMPRESSED_TAG);
    is_well_formed &= read_coordinate(field, p->x, bytes + 1);
    is_well_formed &= read_coordinate(field, p->y, bytes + 1 + field->size);
    if (!ecc_declassify(is_well_formed)) {
        return ECC_ERROR_POINT_ENCODING;
    }
    ecc_fe_set_one(field, p->z);
    return ecc_declassify((ecc_word)ecc_point_is_on_curve(curve, p)) ? ECC_OK
                                                                     : ECC_ERROR_POINT_NOT_ON_CURVE;
}

ECC_WIPED(ecc_do_add_points)
ecc_status ecc_do_add_points(ecc_curve_id id, uint8_t *result, size_t result_size,
                             const uint8_t *first, size_t first_size, const uint8_t *second,
                             size_t second_size) {
    ecc_curve curve;
    ecc_point p, q;
    ECC_TRY(ecc_open_curve(&curve, id));
    ECC_TRY(ecc_check_output(&curve, result, result_size, ECC_SIZE_PUBLIC_KEY));
    ECC_TRY(ecc_read_secret_point(&curve, &p, first, first_size));
    ECC_TRY(ecc_read_secret_point(&curve, &q, second, second_size));
    ecc_point_add(&curve, &p, &q);
    if (ecc_declassify(ecc_fe_is_zero(&curve.field, p.z))) {
        return ECC_ERROR_POINT_ORDER;
    }
    ecc_point_normalise(&curve, &p);
    ecc_write_point(&curve, result, &p);
    return ECC_OK;
}

ecc_status ecc_add_points(ecc_curve_id curve, uint8_t *result, size_t result_size,
                          const uint8_t *first, size_t first_size, const uint8_t *second,
                          size_t second_size) {
    ECC_RETURN_WIPED(ecc_do_add_points, ECC_STACK_TO_MULTIPLY,
                     (curve, result, result_size, first, first_size, second, second_size), result,
                     result_size);
}
