/* Arithmetic in GF(p) and GF(2^m). Above this layer an element is opaque.
 *
 * Inside it, an element of GF(p) is in [0, p), and one of GF(2^m) is a polynomial of degree below
 * m. The former is in Montgomery form, with R = 1 in the ECC_FOLDED_FIELDS. Everything is
 * constant-time unless its name ends in _var, and a result may be one of the operands. */
#ifndef ECC_FIELD_H
#define ECC_FIELD_H

#include "ecc_ops.h"
#include "ecc_words.h"

typedef ecc_word ecc_fe[ECC_FE_WORDS];

/* A term of the modulus: +-magnitude * 2^(32 * place) of a prime, or z^place of a polynomial. */
typedef struct {
    ecc_word magnitude;
    uint16_t place;
    uint8_t is_negative;
} ecc_term;

/* The rows of a field's constants. */
enum { ECC_FIELD_ONE = 0, ECC_FIELD_MODULUS = 3 };
enum { ECC_BINARY_TRACE_MASK = 1, ECC_BINARY_DIVISION_FACTOR }; /* the second is z^(2 - 2m) */
enum { ECC_PRIME_ROOT_OF_UNITY = 1, ECC_PRIME_R_SQUARED };

/* The functions of this header are for the first two kinds of field, and those of ecc_fe25519.h for
 * the third. Programs (ecc_run.h) and teams run in all three. */
enum { ECC_FIELD_PRIME, ECC_FIELD_BINARY, ECC_FIELD_F25519 };

typedef struct {
    const ecc_word *constants; /* in ROM */
    const ecc_term *terms;     /* in ROM; a polynomial's leading term is left out */
    ecc_word inverse;          /* -1/p mod 2^32 */
    uint16_t bits;
    uint8_t term_count, number, words, size, kind;
} ecc_field;

/* Each of the next four functions folds to a constant in a build that allows it, which drops the
 * code for the fields that are not enabled. */

#define ECC_PLUS_ONE(name, number) +1         // NOLINT(bugprone-macro-parentheses)
#define ECC_PLUS_NUMBER(name, number) +number // NOLINT(bugprone-macro-parentheses)
#define ECC_HAS_ONE_FIELD (0 ECC_FOR_EACH_FIELD(ECC_PLUS_ONE) == 1)

static inline unsigned ecc_field_number(const ecc_field *field) {
    return ECC_HAS_ONE_FIELD ? 0 ECC_FOR_EACH_FIELD(ECC_PLUS_NUMBER) : field->number;
}

static inline unsigned ecc_field_words(const ecc_field *field) {
    return ECC_HAS_ONE_FIELD ? ECC_FE_WORDS : field->words;
}

static inline int ecc_field_is_binary(const ecc_field *field) {
    return ECC_USES_PRIME && ECC_USES_BINARY ? field->kind == ECC_FIELD_BINARY : ECC_USES_BINARY;
}

static inline int ecc_field_is_25519(const ecc_field *field) {
    return ECC_USES_CURVE25519 && field->kind == ECC_FIELD_F25519;
}

/* Whether a port that has kernels has none for the field with that number. */
#define ECC_FIELD_IS_IN_C(number) (ECC_FIELDS_IN_C >> (number) & 1)

/* r = op(a, b) in C. For an op that takes a digit, `b` is the digit's address; ECC_OP_SELECT and
 * ECC_OP_SCATTER belong to programs alone. ECC_OP_REDUCE reads a product of two elements. */
void ecc_portable_apply(const ecc_field *field, ecc_word *r, const ecc_word *a, const void *b,
                        unsigned op);

#if ECC_HAS_KERNELS
#define ECC_DECLARE_APPLY(name, number)                                                            \
    void ecc_##name##_apply(ecc_word *r, const ecc_word *a, const void *b, unsigned op);
ECC_FOR_EACH_FIELD(ECC_DECLARE_APPLY)
#endif

/* r = op(a, b), with the arguments of ecc_portable_apply(), by the field's kernels if it has them.
 * In: any op but ECC_OP_REDUCE, and elements that are placed as ECC_ALIGNS_ELEMENTS asks. */
static inline void ecc_fe_apply_aligned(const ecc_field *field, ecc_word *r, const ecc_word *a,
                                        const void *b, unsigned op) {
#if ECC_HAS_KERNELS
#define ECC_CALL_APPLY(name, number)                                                               \
    case number:                                                                                   \
        if (ECC_FIELD_IS_IN_C(number)) {                                                           \
            ecc_portable_apply(field, r, a, b, op);                                                \
        } else {                                                                                   \
            ecc_##name##_apply(r, a, b, op);                                                       \
        }                                                                                          \
        break;
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(ECC_CALL_APPLY) }
#else
    ecc_portable_apply(field, r, a, b, op);
#endif
}

/* r = op(a, b) for elements at any address: it copies those that a kernel could not take.
 * In: the table of an ECC_OP_GATHER is aligned, since that is not copied. */
void ecc_fe_apply_to_copies(const ecc_field *field, ecc_word *r, const ecc_word *a, const void *b,
                            unsigned op);

/* Whether the operand `b` of that operation is the address of a digit. */
static inline int ecc_op_takes_digit(unsigned op) {
    return op == ECC_OP_NEGATE_IF || op == ECC_OP_GATHER;
}

#if ECC_ALIGNS_ELEMENTS
/* r = op(a, b) for elements at any address, through copies only if they need it. It branches on
 * where an element lies, which is no secret. */
static inline __attribute__((always_inline)) void
ecc_fe_apply(const ecc_field *field, ecc_word *r, const ecc_word *a, const void *b, unsigned op) {
    const uintptr_t places =
        (uintptr_t)r | (uintptr_t)a | (ecc_op_takes_digit(op) ? 0 : (uintptr_t)b);
    if (ecc_field_words(field) % 2 == 0 && places % 8 != 0) {
        ecc_fe_apply_to_copies(field, r, a, b, op);
    } else {
        ecc_fe_apply_aligned(field, r, a, b, op);
    }
}
#else
#define ecc_fe_apply ecc_fe_apply_aligned
#endif

/* r = the element that a product of two elements reduces to. The product has twice their words. */
static inline void ecc_fe_reduce(const ecc_field *field, ecc_fe r, const ecc_word *product) {
#if ECC_HAS_SCRIPTS
#define ECC_CALL_REDUCE(name, number)                                                              \
    case number: {                                                                                 \
        void ecc_##name##_apply_reduce(ecc_word *, const ecc_word *, const void *, unsigned);      \
        ecc_##name##_apply_reduce(r, product, NULL, ECC_OP_REDUCE);                                \
    } break;
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(ECC_CALL_REDUCE) }
#else
    ecc_portable_apply(field, r, product, NULL, ECC_OP_REDUCE);
#endif
}

/* The next five set r to a * b, a^2, a + b, a - b and a. */
static inline void ecc_fe_mul(const ecc_field *field, ecc_fe r, const ecc_fe a, const ecc_fe b) {
    ecc_fe_apply(field, r, a, b, ECC_OP_MUL);
}

static inline void ecc_fe_sqr(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    ecc_fe_apply(field, r, a, a, ECC_OP_SQR);
}

static inline void ecc_fe_add(const ecc_field *field, ecc_fe r, const ecc_fe a, const ecc_fe b) {
    ecc_fe_apply(field, r, a, b, ECC_OP_ADD);
}

static inline void ecc_fe_sub(const ecc_field *field, ecc_fe r, const ecc_fe a, const ecc_fe b) {
    ecc_fe_apply(field, r, a, b, ECC_OP_SUB);
}

static inline void ecc_fe_copy(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    ecc_words_copy(r, a, ecc_field_words(field));
}

/* r = a if `bit` is 1. It leaves r alone if `bit` is 0, in the same time. */
static inline void ecc_fe_copy_if(const ecc_field *field, ecc_fe r, const ecc_fe a, ecc_word bit) {
    ecc_words_copy_if(r, a, bit, ecc_field_words(field));
}

/* r = 0. */
static inline void ecc_fe_set_zero(const ecc_field *field, ecc_fe r) {
    ecc_words_set(r, 0, ecc_field_words(field));
}

/* Returns 1 if a is 0, and otherwise 0. */
static inline ecc_word ecc_fe_is_zero(const ecc_field *field, const ecc_fe a) {
    return ecc_words_is_zero(a, ecc_field_words(field));
}

/* Whether a public element is 0. It nearly always reads just one word. */
static inline __attribute__((always_inline)) int ecc_fe_is_zero_var(const ecc_field *field,
                                                                    const ecc_fe a) {
    return a[0] == 0 && ecc_fe_is_zero(field, a);
}

/* r = row `index` of a table of elements in ROM. */
void ecc_fe_from_rom(const ecc_field *field, ecc_fe r, const ecc_word *table, unsigned index);

/* r = 1, in the form that the field holds it. */
void ecc_fe_set_one(const ecc_field *field, ecc_fe r);

/* Returns 1 if a = b, and otherwise 0. */
ecc_word ecc_fe_equal(const ecc_field *field, const ecc_fe a, const ecc_fe b);

/* r = the element that field->size big-endian bytes spell. Returns 1, or 0 if they are too large to
 * be an element. */
int ecc_fe_from_bytes_var(const ecc_field *field, ecc_fe r, const uint8_t *bytes);

/* Writes a as field->size big-endian bytes, out of Montgomery form. */
void ecc_fe_to_bytes(const ecc_field *field, uint8_t *bytes, const ecc_fe a);

/* Returns the lowest bit of what ecc_fe_to_bytes() would write. */
ecc_word ecc_fe_low_bit(const ecc_field *field, const ecc_fe a);

/* r = 1 / a, or 0 if a is 0. */
void ecc_fe_invert(const ecc_field *field, ecc_fe r, const ecc_fe a);

/* r = entry digit >> 1 of ECC_TABLE_ENTRIES elements. Unless ECC_MAY_INDEX_BY_SECRETS, all are
 * read. */
static inline void ecc_fe_gather(const ecc_field *field, ecc_fe r, const ecc_word *table,
                                 uint8_t digit) {
    ecc_fe_apply(field, r, table, &digit, ECC_OP_GATHER);
}

/* The next three functions are for prime fields alone. */

/* r = -r if bit 0 of the digit is set. It takes the same time if not. */
static inline void ecc_fe_negate_if_odd(const ecc_field *field, ecc_fe r, uint8_t digit) {
    ecc_fe_apply(field, r, r, &digit, ECC_OP_NEGATE_IF);
}

/* r = 1 / a, or 0 if a is 0, for a public element. */
void ecc_fe_invert_var(const ecc_field *field, ecc_fe r, const ecc_fe a);

/* r = a square root of a if it has one, and otherwise some other element. r must not be a. */
void ecc_fe_sqrt_var(const ecc_field *field, ecc_fe r, const ecc_fe a);

/* The functions below are for binary fields alone, whose degree m is odd. */

/* r += bit, which is 0 or 1. */
static inline void ecc_fe_add_bit(ecc_fe r, ecc_word bit) {
    r[0] ^= bit;
}

/* r = a^(2^count). */
void ecc_fe_sqr_times(const ecc_field *field, ecc_fe r, const ecc_fe a, unsigned count);
/* r = the sum, or with ECC_OP_MUL the product, of a^(2^(i * stride)) for 0 <= i < count. */
void ecc_fe_fold_conjugates(const ecc_field *field, ecc_fe r, const ecc_fe a, unsigned count,
                            unsigned stride, unsigned op);

/* Returns the trace of a, which is a + a^2 + a^4 + ... + a^(2^(m-1)), and is always 0 or 1. */
ecc_word ecc_fe_trace(const ecc_field *field, const ecc_fe a);

#endif
