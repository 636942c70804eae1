#include "ecc_edwards.h"

#if ECC_USES_CURVE25519

enum {
    BLOCKS = ECC_USES_COMB ? ECC_CONF_COMB_BLOCKS : 1,
    ROUNDS = ECC_EDWARDS_DIGITS / BLOCKS,
    TABLES = 3,
    TABLE_WORDS = ECC_TABLE_ENTRIES * ECC_25519_WORDS
};

void ecc_edwards_recode(ecc_edwards_teeth *r, const ecc_scalar k, ecc_secrecy secrecy) {
    ecc_curve group;
    ecc_edwards_load_group(&group);
    ecc_recode_teeth(&group, r->digits, k);
    r->secrecy = secrecy;
}

/* Sets the three elements from `entry` up to the digit's entry of that block, without its sign,
 * which the formula applies. Unless the digit is public or the port allows it, it reads every
 * entry. */
static void look_up(ecc_fe25519 *entry, size_t block, const uint8_t *digit, ecc_secrecy secrecy) {
    const ecc_word *table = ecc_edwards_comb_points + block * TABLES * TABLE_WORDS;
    for (size_t i = 0; i < TABLES; i++, table += TABLE_WORDS) {
        if (ECC_MAY_INDEX_BY_SECRETS || secrecy == ECC_PUBLIC_VAR) {
            ecc_words_from_rom(entry[i], table + (size_t)(*digit >> 1) * ECC_25519_WORDS,
                               ECC_25519_WORDS);
        } else {
            ecc_f25519_apply(entry[i], table, digit, ECC_OP_GATHER);
        }
    }
}

/* This works as ecc_comb_sum() does: a part adds the entries of its own places, and then goes on
 * doubling for the rounds that are left. */
void ecc_edwards_comb_part(ecc_edwards_point *r, const ecc_edwards_teeth *k, unsigned first,
                           unsigned end) {
    ecc_fe25519 registers[ECC_25519_REGISTERS];
    ecc_edwards_set_neutral(r);
    ecc_copy_bytes(registers, r, sizeof *r);
    for (unsigned place = first; place < ECC_EDWARDS_DIGITS; place++) {
        const unsigned block = place % BLOCKS, j = block * ROUNDS + ROUNDS - 1 - place / BLOCKS;
        if (block == 0 && place > first) {
            ecc_run(&ecc_25519_field, ecc_program_edwards_double(), *registers, k->digits, 1);
        }
        if (place < end) {
            look_up(registers + ECC_Y2, block, k->digits + j, k->secrecy);
            ecc_run(&ecc_25519_field, ecc_program_edwards_add_affine(), *registers, k->digits + j,
                    1);
        }
    }
    ecc_copy_bytes(r, registers, sizeof *r);
}

#endif
