/* Powers of the Frobenius map a -> a^2 of a binary field. */
#include "ecc_run.h"

#if ECC_HAS_SCRIPTS

#define DECLARE(name, number) void ecc_##name##_square_times(ecc_word *r, unsigned count);
ECC_FOR_EACH_FIELD(DECLARE)

void ecc_fe_sqr_times(const ecc_field *field, ecc_fe r, const ecc_fe a, unsigned count) {
#define CALL(name, number)                                                                         \
    case number: ecc_##name##_square_times(power, count); break;
#if ECC_ALIGNS_ELEMENTS
    ecc_fe ECC_ALIGNED power;
#else
    ecc_word *power = r;
#endif
    ecc_fe_copy(field, power, a);
    if (count > 0) {
        switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(CALL) }
    }
    if (ECC_ALIGNS_ELEMENTS) {
        ecc_fe_copy(field, r, power);
    }
}

#else

void ecc_fe_sqr_times(const ecc_field *field, ecc_fe r, const ecc_fe a, unsigned count) {
    /* A program saves the caller's registers once for all its steps. r is its only register. */
    enum { BATCH = 8 };
#define SQUARE {ECC_OP_SQR, 0, 0, 0}
    static const ecc_step ECC_ROM squares[BATCH + 1] = {
        SQUARE, SQUARE, SQUARE, SQUARE, SQUARE, SQUARE, SQUARE, SQUARE, {ECC_OP_END, 0, 0, 0}};
    ecc_fe_copy(field, r, a);
    ecc_run_once(field, squares + BATCH - count % BATCH, r);
    for (; count >= BATCH; count -= BATCH) {
        ecc_run_once(field, squares, r);
    }
}

#endif

void ecc_fe_fold_conjugates(const ecc_field *field, ecc_fe r, const ecc_fe a, unsigned count,
                            unsigned stride, unsigned op) {
    ecc_fe folded, shifted;
    ecc_fe_copy(field, folded, a);
    unsigned shift = 0;
    while (count >> shift > 1) {
        shift++;
    }
    /* `folded` holds the first count >> shift terms. A copy moved past them doubles that. */
    for (; shift > 0; shift--) {
        ecc_fe_sqr_times(field, shifted, folded, stride * (count >> shift));
        ecc_fe_apply(field, folded, folded, shifted, op);
        if (count >> (shift - 1) & 1) {
            ecc_fe_sqr_times(field, folded, folded, stride);
            ecc_fe_apply(field, folded, folded, a, op);
        }
    }
    ecc_fe_copy(field, r, folded);
}

/* The trace is linear, so it is the parity of the coefficients of those z^i whose own trace is 1.
 */
ecc_word ecc_fe_trace(const ecc_field *field, const ecc_fe a) {
    ecc_fe mask;
    ecc_fe_from_rom(field, mask, field->constants, ECC_BINARY_TRACE_MASK);
    ecc_word parity = 0;
    for (unsigned i = 0; i < ecc_field_words(field); i++) {
        parity ^= a[i] & mask[i];
    }
    for (unsigned shift = 16; shift > 0; shift /= 2) {
        parity ^= parity >> shift;
    }
    return parity & 1;
}
