#include "ecc_comb.h"

#if ECC_USES_COMB

enum { BLOCKS = ECC_CONF_COMB_BLOCKS };

static unsigned digit_count(const ecc_curve *curve) {
    return (curve->order_bits + 15U) / 16 * 4;
}

void ecc_comb_recode(const ecc_curve *curve, ecc_comb_scalar *r, const ecc_scalar k,
                     ecc_secrecy secrecy) {
    ecc_scalar_recode(curve, r->digits, k, digit_count(curve), 1, digit_count(curve));
    r->secrecy = secrecy;
}

/* (x, the register after it) = the digit's entry of a block. */
static void look_up(const ecc_field *field, ecc_word *x, const ecc_word *block,
                    const uint8_t *digit, ecc_secrecy secrecy) {
    const size_t table_words = (size_t)ECC_TABLE_ENTRIES * ecc_field_words(field);
    ecc_word *y = ecc_register(field, x, 1);
    if (ECC_MAY_INDEX_BY_SECRETS || secrecy == ECC_PUBLIC_VAR) {
        ecc_fe_from_rom(field, x, block, *digit >> 1);
        ecc_fe_from_rom(field, y, block + table_words, *digit >> 1);
    } else {
        ecc_fe_apply(field, x, block, digit, ECC_OP_GATHER);
        ecc_fe_apply(field, y, block + table_words, digit, ECC_OP_GATHER);
    }
    ecc_fe_apply(field, y, y, digit, ECC_OP_NEGATE_IF);
}

void ecc_comb_part(const ecc_curve *curve, ecc_point *r, const ecc_comb_scalar *k, unsigned part,
                   unsigned parts) {
    const ecc_field *field = &curve->field;
    const unsigned rounds = digit_count(curve) / BLOCKS, share = (unsigned)BLOCKS >> parts / 2;
    const size_t block_words = (size_t)2 * ECC_TABLE_ENTRIES * ecc_field_words(field);
    ecc_word registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_comb comb;
    xassert(part < parts && share * parts == BLOCKS);
    ecc_rom_copy(&comb, ecc_comb_in_rom(curve), sizeof comb);
    ecc_fe_set_one(field, ECC_REG(Z1));

    /* Point 1 is Jacobian until the additions have to be complete, and then homogeneous. */
    const ecc_program *add = ecc_program_add_affine(curve), *twice = ecc_program_double(curve);
    int is_complete = 0;
    unsigned left = rounds * share;
    ecc_word *to = ECC_REG(X1); /* the first entry is not added to anything */
    for (unsigned round = rounds; round-- > 0;) {
        for (unsigned block = part * share; block < (part + 1) * share; block++, left--) {
            look_up(field, to, comb.points + block * block_words,
                    &k->digits[block * rounds + round], k->secrecy);
            if (to == ECC_REG(X1)) {
                to = ECC_REG(X2);
                continue;
            }
            if (left <= comb.complete_additions[parts / 2]) {
                if (!is_complete) {
                    ecc_point_prepare_registers(curve, registers);
                    ecc_point_homogenise(curve, registers);
                }
                ecc_fe_set_one(field, ECC_REG(Z2));
                add = twice = ecc_program_add_complete(curve);
                is_complete = 1;
            }
            ecc_run_once(field, add, registers);
        }
        if (is_complete) {
            ecc_words_copy(ECC_REG(X2), ECC_REG(X1), 3 * ecc_field_words(field));
        }
        if (round > 0) {
            ecc_run_once(field, twice, registers);
        }
    }
    if (!is_complete) {
        ecc_point_homogenise(curve, registers);
    }
    ecc_point_load(curve, r, ECC_REG(X1));
}

#endif
