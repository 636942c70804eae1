/* The fields of ecc_x_field.h in plain C, for a processor that has no kernels for them. */
#include "ecc_x_field.h"

#if ECC_CONF_STUDY

/* The extension is by a root of t^11 - 3. */
enum { DEGREE = 11, WRAP_FACTOR = 3 };

/* Returns coefficient i of an element of the extension field, which holds two in each word. */
static ecc_word coefficient(const ecc_word *a, unsigned i) {
    return a[i / 2] >> i % 2 * 16 & 0xffff;
}

int ecc_x_from_bytes_var(const ecc_x_curve *curve, ecc_word *r, const uint8_t *bytes) {
    const unsigned n = ecc_x_words(curve);
    ecc_x_number difference;
    ecc_words_from_bytes(r, n, bytes, curve->size);
    if (curve->kind == ECC_X_BINARY) {
        return ecc_words_length_var(r, n) < ecc_words_length_var(curve->modulus, n);
    }
    if (curve->kind == ECC_X_PRIME) {
        return (int)ecc_words_sub(difference, r, curve->modulus, n);
    }
    int is_valid = 1;
    for (unsigned i = 0; i < DEGREE; i++) {
        is_valid &= coefficient(r, i) < curve->modulus[0];
    }
    return is_valid;
}

/* r = op(a, b) in the extension field over GF(p), for a product, a sum or a difference. In: r is 0,
 * and is neither a nor b. Out: each coefficient is below p. */
static void apply_extension(ecc_word p, ecc_word *r, const ecc_word *a, const ecc_word *b,
                            unsigned op) {
    for (unsigned i = 0; i < DEGREE; i++) {
        uint64_t sum = 0;
        for (unsigned j = 0; j < DEGREE && op == ECC_OP_MUL; j++) {
            const ecc_word factor = coefficient(a, j) * (j > i ? WRAP_FACTOR : 1);
            sum += ecc_wide_product(factor, coefficient(b, j > i ? i + DEGREE - j : i - j));
        }
        if (op != ECC_OP_MUL) {
            sum =
                coefficient(a, i) + (op == ECC_OP_ADD ? coefficient(b, i) : p - coefficient(b, i));
        }
        /* From 37 bits to 29, to 21, and to below 2p. */
        for (int round = 0; round < 3; round++) {
            sum = (sum & 0xffff) + ecc_wide_product((ecc_word)(sum >> 16), 0x10000 - p);
        }
        ecc_word reduced = (ecc_word)sum;
        ecc_mod_reduce_once(&reduced, 0, &p, 1);
        r[i / 2] |= reduced << i % 2 * 16;
    }
}

/* r += a, or r -= a. In a binary field r may reach the modulus's degree, and is then reduced. */
static void accumulate(const ecc_x_curve *curve, ecc_x_number r, const ecc_x_number a, int negate) {
    if (curve->kind == ECC_X_BINARY) {
        const ecc_word excess = ecc_opaque(ecc_words_bit(r, 8U * curve->size - 1));
        for (unsigned i = 0; i < ECC_X_WORDS; i++) {
            r[i] ^= a[i] ^ curve->modulus[i] * excess;
        }
        return;
    }
    if (!negate) {
        (void)ecc_words_add(r, r, a, ECC_X_WORDS);
    }
    const ecc_word borrow = ecc_words_sub(r, r, negate ? a : curve->modulus, ECC_X_WORDS);
    (void)ecc_words_mul_add(r, curve->modulus, borrow, ECC_X_WORDS);
}

void ecc_x_portable_apply(const ecc_x_curve *curve, ecc_word *r, const ecc_word *a,
                          const ecc_word *b, unsigned op) {
    const unsigned n = ecc_x_words(curve);
    ecc_x_number x = {0}, y = {0}, result = {0};
    ecc_words_copy(x, a, n);
    ecc_words_copy(y, op == ECC_OP_SQR ? a : b, n);
    op = op == ECC_OP_SQR ? ECC_OP_MUL : op;
    xassert(op == ECC_OP_MUL || op == ECC_OP_ADD || op == ECC_OP_SUB);
    if (curve->kind == ECC_X_EXTENSION) {
        apply_extension(curve->modulus[0], result, x, y, op);
    } else if (op != ECC_OP_MUL) {
        ecc_words_copy(result, x, n);
        accumulate(curve, result, y, op == ECC_OP_SUB);
    } else {
        for (unsigned bit = 8U * curve->size; bit-- > 0;) {
            ecc_x_number addend = {0};
            if (curve->kind == ECC_X_BINARY) {
                (void)ecc_words_add(result, result, result, ECC_X_WORDS);
            } else {
                accumulate(curve, result, result, 0);
            }
            ecc_words_copy_if(addend, x, ecc_words_bit(y, bit), n);
            accumulate(curve, result, addend, 0);
        }
    }
    ecc_words_copy(r, result, n);
}

void ecc_x_portable_run(const ecc_x_curve *curve, const ecc_step *program, ecc_word *registers,
                        const uint8_t *digits, unsigned runs) {
    const unsigned n = ecc_x_words(curve);
    for (unsigned run = 0; run < runs; run++) {
        for (const ecc_step *next = program;; next++) {
            ecc_step step;
            ecc_rom_copy(&step, next, sizeof step);
            if (step.op == ECC_OP_END) {
                break;
            }
            if (!ecc_take_move(n, &step, registers, digits[run])) {
                ecc_x_portable_apply(curve, registers + (size_t)step.r * n,
                                     registers + (size_t)step.a * n, registers + (size_t)step.b * n,
                                     step.op);
            }
        }
    }
}

#endif
