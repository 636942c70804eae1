/* k * p + g * G on a prime curve, for public scalars: one chain of doublings for both (Straus),
 * with sliding windows of odd digits up to +-15, which are six bits apart on average.
 *
 * The windows are cut from the top of the mutual opposite form, whose digit i is bit i - 1 less
 * bit i (Okeya, Schmidt-Samoa, Spahn and Takagi, 2004), so nothing is recoded in advance.
 *
 * Whoever chose p may know its logarithm, so any addition can meet equal or opposite points. Each
 * is tested for that, and a doubling of infinity keeps Z = 0. */
#include "ecc_sliding.h"
#include "ecc_window.h"

enum { WIDTH = ECC_WINDOW_BITS + 1, NONE = ECC_NO_PLACE };

/* The top digit of the form is not 0 just where two neighbouring bits differ. */
void ecc_scanner_advance_var(ecc_scanner *s) {
    for (s->place = NONE; s->place == NONE && s->unread >= 0; s->unread--) {
        const int low = s->unread < WIDTH ? 0 : s->unread - WIDTH + 1, count = s->unread - low + 1;
        const ecc_word word = ecc_words_at(s->twice, ECC_SCALAR_WORDS, (unsigned)low);
        const int bits = (int)(word & ((2U << count) - 1)), top = bits >> count;
        if (top != (bits >> (count - 1) & 1)) {
            /* The digits telescope to the scalar's own bits as a signed number, plus the bit below.
             */
            s->digit = (bits + 1) / 2 - (top << count);
            for (s->place = low; s->digit % 2 == 0; s->place++) {
                s->digit /= 2;
            }
            s->unread = low;
        }
    }
}

/* Sets point 1 to the affine point (X2, Y2). */
static void start_at_addend(const ecc_curve *curve, ecc_word *registers) {
    ecc_words_copy(ECC_REG(X1), ECC_REG(X2), 2 * ecc_field_words(&curve->field));
    ecc_fe_set_one(&curve->field, ECC_REG(Z1));
}

/* Adds the affine point (X2, Y2) to the Jacobian point 1, which may be infinity, equal or
 * opposite. */
static void add_var(const ecc_curve *curve, ecc_word *registers) {
    const ecc_field *field = &curve->field;
    if (ecc_fe_is_zero_var(field, ECC_REG(Z1))) {
        start_at_addend(curve, registers);
        return;
    }
    ecc_run_once(field, ecc_program_add_affine(curve), registers);
    if (ecc_fe_is_zero_var(field, ECC_REG(Z1)) && ecc_fe_is_zero_var(field, ECC_REG(X1))) {
        start_at_addend(curve, registers); /* the points were equal */
        ecc_run_once(field, ecc_program_double(curve), registers);
    }
}

/* (X2, Y2) = digit * G if `is_generator` is set, and otherwise digit * p. In: the digit is odd and
 * in [-15, 15], and the tables hold the affine multiples of p. */
static void load_addend_var(const ecc_curve *curve, ecc_word *registers, int digit,
                            int is_generator) {
    const ecc_field *field = &curve->field;
    const unsigned index = (unsigned)(digit < 0 ? -digit : digit) / 2;
    for (unsigned i = 0; i < 2; i++) {
        ecc_word *to = ecc_register(field, ECC_REG(X2), i);
        const unsigned row = i * ECC_TABLE_ENTRIES + index;
        if (is_generator) {
            ecc_fe_from_rom(field, to, ecc_generator_multiples(curve), row);
        } else {
            ecc_fe_copy(field, to, ecc_register(field, ECC_REG(TABLE_X), row));
        }
    }
    if (digit < 0) {
        ecc_fe_negate_if_odd(field, ECC_REG(Y2), 1);
    }
}

void ecc_mul_sliding_var(const ecc_curve *curve, ecc_point *r, const ecc_scalar k,
                         const ecc_point *p, const ecc_scalar g) {
    const ecc_field *field = &curve->field;
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS_WITH_TABLES * ECC_FE_WORDS];
    ecc_scanner scanners[2];
    ecc_window_fill_tables(curve, registers, r->z, p, 1);
    ecc_fe_invert_var(field, r->z, r->z);
    ecc_window_make_affine(curve, registers, r->z);
    for (unsigned i = 0; i < 2; i++) {
        ecc_scanner_begin_var(curve, scanners + i, i ? g : k);
    }

    /* The terms so far add up to point 1 times 2^place. */
    ecc_fe_set_zero(field, ECC_REG(Z1));
    for (int place = NONE;;) {
        ecc_scanner *next = scanners + (scanners[1].place > scanners[0].place);
        for (int gap = place - (next->place == NONE ? 0 : next->place); gap > 0; gap -= 4) {
            ecc_run_times(field, ecc_program_double(curve), registers, gap < 4 ? (unsigned)gap : 4);
        }
        if (next->place == NONE) {
            break;
        }
        place = next->place;
        load_addend_var(curve, registers, next->digit, next != scanners);
        add_var(curve, registers);
        ecc_scanner_advance_var(next);
    }
    ecc_point_homogenise(curve, registers);
    ecc_point_load(curve, r, ECC_REG(X1));
}
