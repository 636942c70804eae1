#include "ecc_comb_steps.h"

#if ECC_USES_COMB

enum { BLOCKS = ECC_CONF_COMB_BLOCKS };

/* add_with_care() keeps a copy of the entry, of up to 4 coordinates, in the registers from SPARE.
 * They are Y2, Z2, C1 and C2, which are never temporaries, and which the comb's programs leave
 * alone. */
enum { SPARE = ECC_Y2, REGISTERS = ECC_REGISTERS_COMB_ADD };
typedef char a_doubling_fits[(int)ECC_REGISTERS_COMB_DOUBLE <= (int)REGISTERS ? 1 : -1];

void ecc_comb_recode(const ecc_curve *curve, ecc_comb_scalar *r, const ecc_scalar k,
                     ecc_secrecy secrecy) {
    ecc_recode_teeth(curve, r->digits, k);
    r->secrecy = secrecy;
}

/* (X3, Y3) = the digit's entry of a block, with its sign. In: a digit below 16, whose bits 1 to 3
 * are the index and bit 0 the sign. Out: an affine point, never infinity. */
static void look_up(const ecc_curve *curve, ecc_word *registers, const ecc_word *block,
                    const uint8_t *digit, ecc_secrecy secrecy) {
    const ecc_field *field = &curve->field;
    const ecc_word *second = block + (size_t)ECC_TABLE_ENTRIES * ecc_field_words(field);
    if (ECC_MAY_INDEX_BY_SECRETS || secrecy == ECC_PUBLIC_VAR) {
        ecc_fe_from_rom(field, ECC_REG(X3), block, *digit >> 1);
        ecc_fe_from_rom(field, ECC_REG(Y3), second, *digit >> 1);
    } else {
        ecc_fe_apply(field, ECC_REG(X3), block, digit, ECC_OP_GATHER);
        ecc_fe_apply(field, ECC_REG(Y3), second, digit, ECC_OP_GATHER);
    }
    if (ecc_curve_is_binary(curve)) {
        ecc_fe_add_bit(ECC_REG(Y3), *digit & 1U); /* negation adds 1 to lambda */
    } else {
        ecc_fe_apply(field, ECC_REG(Y3), ECC_REG(Y3), digit, ECC_OP_NEGATE_IF);
    }
}

/* Adds the entry in (X3, Y3) to the running sum, whatever that is. The formula is wrong if the sum
 * is infinity or equals the entry. The right answers are then the entry and twice the entry, which
 * ecc_point_correct_sum() selects. */
static void add_with_care(const ecc_curve *curve, ecc_word *registers) {
    ecc_word *entry = ecc_register(&curve->field, registers, SPARE);
    const ecc_word was_infinity = ecc_fe_is_zero(&curve->field, ECC_REG(Z1));
    ecc_run_once(&curve->field, ecc_program_comb_add(curve), registers);
    ecc_comb_copy_entry(curve, entry, registers);
    ecc_point_correct_sum(curve, registers, ecc_program_comb_double(curve), entry,
                          ecc_comb_coordinates(curve), was_infinity);
}

/* Horner's rule over the rounds. Invariant, after a place in round q: the sum holds every digit
 * that the part has passed, each as its table entry times 2^(that digit's round - q). The loop runs
 * on past part.end for the doublings alone, so that at last q = 0 and each has its true weight. */
void ecc_comb_sum(const ecc_curve *curve, ecc_point *r, const ecc_comb_scalar *k,
                  const ecc_comb_part *in_rom) {
    const ecc_field *field = &curve->field;
    const unsigned count = ecc_window_count(curve);
    const unsigned rounds = ecc_comb_rounds(curve, BLOCKS);
    const size_t block_words = (size_t)2 * ECC_TABLE_ENTRIES * ecc_field_words(field);
    const ecc_program *add = ecc_program_comb_add(curve), *twice = ecc_program_comb_double(curve);
    const ecc_word *points = ecc_comb_points(curve);
    ecc_word ECC_ALIGNED registers[REGISTERS * ECC_FE_WORDS];
    ecc_comb_part part;
    ecc_rom_copy(&part, in_rom, sizeof part);

    for (unsigned place = part.first; place < rounds * BLOCKS; place++) {
        /* j = block * rounds + round, where the round falls from rounds - 1 to 0. */
        const unsigned block = place % BLOCKS, j = block * rounds + rounds - 1 - place / BLOCKS;
        if (block == 0 && place > part.first) {
            ecc_run_once(field, twice, registers);
        }
        if (place < part.end && j < count) { /* the last blocks may be short of some rounds */
            look_up(curve, registers, points + block * block_words, k->digits + j, k->secrecy);
            if (place == part.first) {
                ecc_comb_copy_entry(curve, registers, registers);
            } else if (place < part.unsafe) {
                ecc_run_once(field, add, registers);
            } else {
                add_with_care(curve, registers);
            }
        }
    }
    ecc_comb_end(curve, r, registers);
}

#endif
