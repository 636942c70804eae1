/* The four fields of the x-only ladders, each with its curve.
 *
 * They stand apart from ecc_field.h, so that no other build pays for them. An element is plain: a
 * number below p, a polynomial over GF(2), or one with a coefficient below p in every 16 bits. */
#ifndef ECC_X_FIELD_H
#define ECC_X_FIELD_H

#include "ecc_run.h"
#include "generated/ecc_x_curves.h"

typedef ecc_word ecc_x_number[ECC_X_WORDS];

enum { ECC_X_PRIME, ECC_X_EXTENSION, ECC_X_BINARY };

typedef struct {
    ecc_x_number modulus, c1, order;
    const ecc_step *step;   /* in ROM: as ecc_program_ladder() on a binary curve */
    const ecc_step *finish; /* in ROM: Y1 = the x of point 1 if the digit is odd, else of point 2 */
    uint8_t size, order_size, order_bits, kind;
} ecc_x_curve;

/* Returns how many words an element takes. */
static inline unsigned ecc_x_words(const ecc_x_curve *curve) {
    return (curve->size + 3U) / 4;
}

/* Reads curve->size big-endian bytes, and returns whether they are an element. */
int ecc_x_from_bytes_var(const ecc_x_curve *curve, ecc_word *r, const uint8_t *bytes);

/* r = op(a, b) in the curve's field, for a sum, a difference, a product or a square. */
void ecc_x_portable_apply(const ecc_x_curve *curve, ecc_word *r, const ecc_word *a,
                          const ecc_word *b, unsigned op);

/* Runs a list of those operations, copies and selections `runs` times, as ecc_run() does. */
void ecc_x_portable_run(const ecc_x_curve *curve, const ecc_step *program, ecc_word *registers,
                        const uint8_t *digits, unsigned runs);

#define ECC_DECLARE_X_CURVE(name)                                                                  \
    extern const ecc_x_curve ECC_ROM ecc_x_##name;                                                 \
    void ecc_##name##_apply(ecc_word *r, const ecc_word *a, const void *b, unsigned op);           \
    void ecc_##name##_run(const ecc_step *, ecc_word *, const uint8_t *, unsigned);
ECC_FOR_EACH_X_CURVE(ECC_DECLARE_X_CURVE)

/* Calls `apply` or `run` by the field's name, so that only the kernels in use are linked. */
#if ECC_HAS_X_KERNELS
#define ECC_X_CALL(name, function, curve, ...) ecc_##name##_##function(__VA_ARGS__)
#else
#define ECC_X_CALL(name, function, curve, ...) ecc_x_portable_##function(curve, __VA_ARGS__)
#endif

#endif
