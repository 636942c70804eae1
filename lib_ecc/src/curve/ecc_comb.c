#include "ecc_comb.h"

#if ECC_USES_COMB

enum { BLOCKS = ECC_CONF_COMB_BLOCKS };

static unsigned digit_count(const ecc_curve *curve) {
    return (curve->order_bits + 15U) / 16 * 4;
}

void ecc_comb_recode(const ecc_curve *curve, ecc_comb_digits digits, const ecc_scalar k) {
    ecc_scalar_recode(curve, digits, k, digit_count(curve), 1, digit_count(curve));
}

/* Point 2 gets the digit's entry of a block. */
static void look_up(const ecc_curve *curve, ecc_word *registers, const ecc_comb *comb,
                    unsigned block, uint8_t digit) {
    const ecc_field *field = &curve->field;
    const size_t table_words = (size_t)ECC_TABLE_ENTRIES * ecc_field_words(field);
    const ecc_word *xs = comb->points + 2 * table_words * block;
    ecc_word copy[ECC_ROM_VIEW_WORDS(ECC_TABLE_ENTRIES * ECC_FE_WORDS)];
    ecc_fe_gather(field, ECC_REG(X2), ecc_rom_view(copy, xs, table_words), digit);
    ecc_fe_gather(field, ECC_REG(Y2), ecc_rom_view(copy, xs + table_words, table_words), digit);
    ecc_fe_negate_if_odd(field, ECC_REG(Y2), digit);
}

void ecc_comb_part(const ecc_curve *curve, ecc_point *r, const ecc_comb_digits digits, unsigned part,
                   unsigned parts) {
    const ecc_field *field = &curve->field;
    const unsigned rounds = digit_count(curve) / BLOCKS, share = (unsigned)BLOCKS >> parts / 2;
    ecc_word registers[ECC_REGISTERS * ECC_FE_WORDS];
    ecc_comb comb;
    xassert(part < parts && share * parts == BLOCKS);
    ecc_rom_copy(&comb, ecc_comb_in_rom(curve), sizeof comb);
    ecc_point_prepare_registers(curve, registers);

    /* Point 1 is empty, then Jacobian, and homogeneous once additions have to be complete. */
    enum { EMPTY, JACOBIAN, HOMOGENEOUS } state = EMPTY;
    for (unsigned round = rounds; round-- > 0;) {
        if (state == JACOBIAN) {
            ecc_run_once(field, ecc_program_double(curve), registers);
        } else if (state == HOMOGENEOUS) {
            ecc_point_load(curve, r, ECC_REG(X1));
            ecc_point_store(curve, ECC_REG(X2), r);
            ecc_run_once(field, ecc_program_add_complete(curve), registers);
        }
        for (unsigned block = part * share; block < (part + 1) * share; block++) {
            look_up(curve, registers, &comb, block, digits[block * rounds + round]);
            if (state == JACOBIAN && round >= comb.complete_rounds[parts / 2]) {
                ecc_run_once(field, ecc_program_add_affine(curve), registers);
                continue;
            }
            ecc_fe_set_one(field, ECC_REG(Z2));
            if (state == EMPTY) {
                ecc_point_load(curve, r, ECC_REG(X2));
                ecc_point_store(curve, ECC_REG(X1), r);
                state = JACOBIAN;
                continue;
            }
            if (state == JACOBIAN) {
                ecc_point_homogenise(curve, registers);
                state = HOMOGENEOUS;
            }
            ecc_run_once(field, ecc_program_add_complete(curve), registers);
        }
    }
    if (state == JACOBIAN) {
        ecc_point_homogenise(curve, registers);
    }
    ecc_point_load(curve, r, ECC_REG(X1));
}

#endif
