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

/* A digit of the form is not 0 just where two neighbouring bits differ. A window's digits telescope
 * to the scalar's own bits as a signed number, plus the bit below. Where that is negative, the
 * complement of the bits gives its size. */
void ecc_scanner_advance_var(ecc_scanner *s) {
    enum { TOP = 30 }; /* the place in `bits` of the top unread digit */
    for (int unread = s->unread; unread >= 0;) {
        ecc_word bits = unread < TOP
                            ? s->twice[0] << (TOP - unread)
                            : ecc_words_at(s->twice, ECC_SCALAR_WORDS, (unsigned)(unread - TOP));
        const ecc_word sign = bits >> 31;
        const int last = unread - (TOP - WIDTH); /* below which `bits` has no whole window */
        for (bits ^= 0 - sign; unread > last && !(bits >> TOP); bits <<= 1) {
            unread--;
        }
        if (unread > last && unread >= 0) {
            unsigned size = ((unsigned)(bits >> (TOP + 1 - WIDTH)) + 1) / 2;
            int place = unread - WIDTH + 1;
            s->unread = place - 1;
            for (; size % 2 == 0; place++) {
                size /= 2;
            }
            s->place = place;
            s->digit = (uint8_t)(size - 1 + sign);
            return;
        }
    }
    s->place = NONE;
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

/* (X2, Y2) = the digit's multiple of G if `is_generator` is set, and otherwise of p. In: the tables
 * hold the affine multiples of p. */
static void load_addend_var(const ecc_curve *curve, ecc_word *registers, uint8_t digit,
                            int is_generator) {
    const ecc_field *field = &curve->field;
    for (unsigned i = 0; i < 2; i++) {
        ecc_word *to = ecc_register(field, ECC_REG(X2), i);
        const unsigned row = i * ECC_TABLE_ENTRIES + digit / 2U;
        if (is_generator) {
            ecc_fe_from_rom(field, to, ecc_generator_multiples(curve), row);
        } else {
            ecc_fe_copy(field, to, ecc_register(field, ECC_REG(TABLE_X), row));
        }
    }
    if (digit % 2) {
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
        if (place != NONE) {
            const int gap = place - (next->place == NONE ? 0 : next->place);
            ecc_run_times(field, ecc_program_double(curve), registers, (unsigned)gap);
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
