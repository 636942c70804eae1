/* No input makes a parser, or the writer of the same format, go out of bounds or overflow.
 *
 * A buffer is null, or an object of exactly its size, so one byte too many is out of bounds. */
#include "library.h"

static void overwrite(ecc_word *r, unsigned n) {
    for (unsigned i = 0; i < n; i++) {
        r[i] = nondet_word();
    }
}

/* These take only the sizes that conversions.c covers. Any bytes may stand for any number. */

void ecc_words_from_bytes(ecc_word *r, unsigned n, const uint8_t *bytes, size_t size) {
    const int is_coordinate = n == ECC_FE_WORDS && size == ecc_curve_in_rom(CURVE)->field.size;
    PROVE(is_coordinate || (n == ECC_SCALAR_WORDS && size <= 4 * n));
    PROVE(__CPROVER_r_ok(bytes, size));
    overwrite(r, n);
}

void ecc_words_to_bytes(uint8_t *bytes, size_t size, const ecc_word *a) {
    PROVE(size <= 4 * ECC_MAX_WORDS && __CPROVER_r_ok(a, (size + 3) / 4 * 4));
    PROVE(__CPROVER_w_ok(bytes, size));
}

/* The arithmetic behind a point's checks has fixed sizes, and never sees the caller's buffers.
 * These stand for it, and give any result. */

void ecc_portable_apply(const ecc_field *field, ecc_word *r, const ecc_word *a, const void *b,
                        unsigned op) {
    PROVE(op == ECC_OP_MUL && field->words == ECC_FE_WORDS);
    PROVE(__CPROVER_r_ok(a, sizeof(ecc_fe)) && __CPROVER_r_ok(b, sizeof(ecc_fe)));
    overwrite(r, ECC_FE_WORDS);
}

static int any_verdict(const ecc_curve *curve, const ecc_point *p) {
    PROVE(__CPROVER_r_ok(curve, sizeof *curve) && __CPROVER_r_ok(p, sizeof *p));
    return nondet_int() != 0;
}

int ecc_point_is_on_curve(const ecc_curve *curve, const ecc_point *p) {
    return any_verdict(curve, p);
}

int ecc_point_has_order_n_var(const ecc_curve *curve, const ecc_point *p) {
    return any_verdict(curve, p);
}

ecc_word ecc_point_y_bit(const ecc_curve *curve, const ecc_point *p) {
    return (ecc_word)any_verdict(curve, p);
}

void ecc_point_solve_for_y_var(const ecc_curve *curve, ecc_point *p, ecc_word y_bit) {
    (void)any_verdict(curve, p);
    PROVE(y_bit <= 1);
    overwrite(p->y, ECC_FE_WORDS);
}

typedef struct {
    uint8_t *at;
    size_t size;
} buffer;

/* Up to 1 MB, which is more RAM than any of the chips has. */
static buffer any_buffer(void) {
    const size_t size = nondet_size();
    __CPROVER_assume(size <= 1U << 20);
    return (buffer){nondet_int() ? __CPROVER_allocate(size, 0) : NULL, size};
}

#define TRY_ANY_BUFFERS(function)                                                                  \
    do {                                                                                           \
        const buffer in = any_buffer(), out = any_buffer();                                        \
        if (function(CURVE, out.at, out.size, in.at, in.size) == ECC_OK) {                         \
            REACH();                                                                               \
        }                                                                                          \
    } while (0)

void signatures_are_safe(void) {
    const buffer raw = any_buffer(), der = any_buffer();
    if (ecc_signature_from_der(CURVE, raw.at, raw.size, der.at, der.size) == ECC_OK) {
        PROVE(der.size <= DER_ROOM);
        REACH();
    }
    size_t size;
    if (ecc_signature_to_der(CURVE, der.at, der.size, &size, raw.at, raw.size) == ECC_OK) {
        PROVE(size <= der.size && size <= ecc_size(CURVE, ECC_SIZE_DER_SIGNATURE));
        REACH();
    }
}

void points_are_safe(void) {
    TRY_ANY_BUFFERS(ecc_compress_key);
    TRY_ANY_BUFFERS(ecc_decompress_key);
}

void spki_is_safe(void) {
    TRY_ANY_BUFFERS(ecc_import_spki);
    TRY_ANY_BUFFERS(ecc_export_spki);
}
