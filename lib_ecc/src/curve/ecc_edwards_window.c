#include "ecc_edwards.h"
#include "ecc_sliding.h"

#if ECC_USES_CURVE25519

enum { TABLES = 3, EVEN = 0, ODD = 1 };

/* Returns the register of that entry in table 0, 1 or 2. */
static ecc_word *cell(ecc_fe25519 *registers, unsigned table, unsigned entry) {
    return registers[ECC_TABLE_X + table * ECC_TABLE_ENTRIES + entry];
}

/* Each entry is multiplied by the fourth elements of all the others, which gives them one fourth
 * element with no inversion. The first loop brings in those of the earlier entries, and the second
 * those of the later ones. */
void ecc_edwards_fill_tables(ecc_fe25519 *registers, const ecc_edwards_point *p) {
    const uint8_t even = EVEN;
    ecc_fe25519 entry[TABLES + 1], own[ECC_TABLE_ENTRIES], product;
    ecc_edwards_point odd;
    ecc_copy_bytes(registers, p, sizeof *p);
    ecc_run(&ecc_25519_field, ecc_program_edwards_double(), *registers, &even, 1);
    ecc_copy_bytes(&odd, registers, sizeof odd);
    ecc_edwards_make_entry(registers + ECC_Y2, &odd);
    ecc_copy_bytes(registers, p, sizeof *p);

    ecc_25519_set(product, 1); /* of the fourth elements so far */
    for (unsigned i = 0; i < ECC_TABLE_ENTRIES; i++) {
        if (i > 0) {
            ecc_run(&ecc_25519_field, ecc_program_edwards_add(), *registers, &even, 1);
        }
        ecc_copy_bytes(&odd, registers, sizeof odd);
        ecc_edwards_make_entry(entry, &odd);
        for (unsigned table = 0; table < TABLES; table++) {
            ecc_25519_mul(cell(registers, table, i), entry[table], product);
        }
        ecc_25519_copy(own[i], entry[TABLES]);
        ecc_25519_mul(product, product, own[i]);
    }
    ecc_25519_copy(registers[ECC_C2], product);

    ecc_25519_set(product, 1); /* of those of the later entries */
    for (unsigned i = ECC_TABLE_ENTRIES - 1; i-- > 0;) {
        ecc_25519_mul(product, product, own[i + 1]);
        for (unsigned table = 0; table < TABLES; table++) {
            ecc_25519_mul(cell(registers, table, i), cell(registers, table, i), product);
        }
    }
}

/* Adds a table entry to the running sum, which is in the registers from X1. Bit 0 of the digit says
 * to subtract it instead, and the higher bits are its index. */
static void add_entry_var(ecc_fe25519 *registers, uint8_t digit) {
    for (unsigned table = 0; table < TABLES; table++) {
        ecc_25519_copy(registers[ECC_Y2 + table], cell(registers, table, digit >> 1));
    }
    ecc_run(&ecc_25519_field, ecc_program_edwards_add(), *registers, &digit, 1);
}

/* Sets the running sum, in the registers from X1, to the neutral element. */
static void start_at_neutral(ecc_fe25519 *registers) {
    ecc_edwards_point neutral;
    ecc_edwards_set_neutral(&neutral);
    ecc_copy_bytes(registers, &neutral, sizeof neutral);
}

/* The terms so far add up to the point times 2^place. Only the last doubling in a row gives T. */
void ecc_edwards_mul_var(ecc_edwards_point *r, ecc_fe25519 *registers, const ecc_scalar k) {
    const uint8_t unused = 0;
    ecc_scanner s;
    ecc_curve group;
    ecc_edwards_load_group(&group);
    start_at_neutral(registers);
    for (ecc_scanner_begin_var(&group, &s, k); s.place != ECC_NO_PLACE;) {
        const int place = s.place, is_negative = s.digit < 0;
        add_entry_var(registers, (uint8_t)(is_negative ? -s.digit : s.digit - 1));
        ecc_scanner_advance_var(&s);
        for (int gap = place - (s.place == ECC_NO_PLACE ? 0 : s.place); gap > 0; gap--) {
            ecc_run(&ecc_25519_field,
                    gap > 1 ? ecc_program_edwards_double_without_t() : ecc_program_edwards_double(),
                    *registers, &unused, 1);
        }
    }
    ecc_copy_bytes(r, registers, sizeof *r);
}

/* The digits stand for an odd number, so they are those of k or k + 1, which is at most L. They
 * come out most significant first. */
void ecc_edwards_window_begin_var(ecc_fe25519 *registers, uint8_t digits[ECC_EDWARDS_DIGITS],
                                  const ecc_scalar k) {
    uint8_t lowest_first[ECC_EDWARDS_DIGITS];
    ecc_scalar odd;
    ecc_curve group;
    ecc_edwards_load_group(&group);
    ecc_words_copy(odd, k, ECC_SCALAR_WORDS);
    odd[0] |= 1;
    ecc_recode_windows(&group, lowest_first, odd);
    for (size_t i = 0; i < ECC_EDWARDS_DIGITS; i++) {
        digits[i] = lowest_first[ECC_EDWARDS_DIGITS - 1 - i];
    }
    start_at_neutral(registers);
    add_entry_var(registers, digits[0]);
}

/* (XZ, YZ, Z^2) is the same point, and its T is XY. */
void ecc_edwards_window_end_var(ecc_edwards_point *r, ecc_fe25519 *registers, const ecc_scalar k) {
    ecc_25519_mul(registers[ECC_X2], registers[ECC_X1], registers[ECC_Y1]);
    for (size_t i = ECC_X1; i <= ECC_Z1; i++) {
        ecc_25519_mul(registers[i], registers[i], registers[ECC_Z1]);
    }
    if (k[0] % 2 == 0) {
        add_entry_var(registers, ODD); /* -p */
    }
    ecc_copy_bytes(r, registers, sizeof *r);
}

#endif
