#include "ecc_edwards.h"
#include "ecc_sliding.h"

#if ECC_USES_CURVE25519

enum { TABLES = 3 };

/* Returns the register of that entry in table 0, 1 or 2. */
static ecc_word *cell(ecc_fe25519 *registers, unsigned table, unsigned entry) {
    return registers[ECC_TABLE_X + table * ECC_TABLE_ENTRIES + entry];
}

/* Fills the tables with the entries for p, 3p, ..., 15p, and register C2 with their fourth element.
 *
 * Each entry is multiplied by the fourth elements of all the others, which gives them one fourth
 * element with no inversion. The first loop brings in those of the earlier entries, and the second
 * those of the later ones. */
static void fill_tables(ecc_fe25519 *registers, const ecc_edwards_point *p) {
    const uint8_t even = 0;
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

/* The terms so far add up to the point times 2^place. Only the last doubling in a row gives T. */
void ecc_edwards_mul_var(ecc_edwards_point *r, const ecc_scalar k, const ecc_edwards_point *p) {
    const ecc_field *field = &ecc_25519_field;
    ecc_fe25519 registers[ECC_REGISTERS_WITH_TABLES];
    ecc_scanner s;
    ecc_curve group;
    ecc_edwards_load_group(&group);
    fill_tables(registers, p);
    ecc_edwards_set_neutral(r);
    ecc_copy_bytes(registers, r, sizeof *r);
    for (ecc_scanner_begin_var(&group, &s, k); s.place != ECC_NO_PLACE;) {
        const int place = s.place;
        add_entry_var(registers, s.digit);
        ecc_scanner_advance_var(&s);
        const int gap = place - (s.place == ECC_NO_PLACE ? 0 : s.place);
        if (gap > 0) {
            ecc_run_times(field, ecc_program_edwards_double_without_t(), *registers,
                          (unsigned)gap - 1);
            ecc_run_once(field, ecc_program_edwards_double(), *registers);
        }
    }
    ecc_copy_bytes(r, registers, sizeof *r);
}

#endif
