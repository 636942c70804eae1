#include "ecc_key_comb.h"
#include "ecc_comb_steps.h"

enum { TEETH = ECC_WINDOW_BITS, BLOCK_ELEMENTS = 2 * ECC_TABLE_ENTRIES };
enum { OF_KEY, OF_GENERATOR };
enum { COMBS = 1 + ECC_USES_COMB };

/* Returns where an element of a block lies, in bytes from the start of the tables. */
static size_t offset_of(const ecc_curve *curve, unsigned block, unsigned element) {
    return sizeof(ecc_word) * (block * BLOCK_ELEMENTS + element) * ecc_field_words(&curve->field);
}

/* Leaves in each block its four teeth, 2^j p for j = block * R + tooth * D, as the Jacobian points
 * in its first twelve elements. */
static void find_teeth(const ecc_curve *curve, uint8_t *tables, const ecc_point *p) {
    const unsigned count = ecc_window_count(curve);
    const unsigned rounds = ecc_comb_rounds(curve, ECC_COMB_MOST_BLOCKS);
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS * ECC_FE_WORDS];
    unsigned reached = 0;
    ecc_point_store(curve, ECC_REG(X1), p);
    for (unsigned tooth = 0; tooth < TEETH; tooth++) {
        for (unsigned block = 0; block * rounds < count; block++) {
            const unsigned j = block * rounds + tooth * count;
            ecc_run_times(&curve->field, ecc_program_double(curve), registers, j - reached);
            reached = j;
            memcpy(tables + offset_of(curve, block, 3 * tooth), registers, offset_of(curve, 0, 3));
        }
    }
}

/* r = that tooth of a block, as find_teeth() has left it. */
static void load_tooth(const ecc_curve *curve, ecc_point *r, const uint8_t *block, unsigned tooth) {
    ecc_word ECC_ALIGNED registers[3 * ECC_FE_WORDS];
    memcpy(registers, block + offset_of(curve, 0, 3 * tooth), offset_of(curve, 0, 3));
    ecc_point_homogenise(curve, registers);
    ecc_point_load(curve, r, registers);
}

/* Replaces a block's teeth by its entries. Bit t of an entry's index says that tooth t is added to
 * the top one, and not subtracted. No entry is infinity, as none of the generator's is. */
static void fill_block(const ecc_curve *curve, uint8_t *block) {
    const ecc_field *field = &curve->field;
    ecc_point entries[ECC_TABLE_ENTRIES], tooth;
    ecc_fe before[ECC_TABLE_ENTRIES], product; /* of the z of the entries before each, and of all */
    load_tooth(curve, entries, block, TEETH - 1);
    for (unsigned t = 0; t < TEETH - 1; t++) {
        load_tooth(curve, &tooth, block, t);
        for (unsigned i = 0; i < 1U << t; i++) {
            entries[i + (1U << t)] = entries[i];
            ecc_point_add(curve, entries + i + (1U << t), &tooth);
            ecc_point_negate(curve, &tooth);
            ecc_point_add(curve, entries + i, &tooth);
            ecc_point_negate(curve, &tooth);
        }
    }
    /* One inversion serves for all (Montgomery, 1987). */
    ecc_fe_set_one(field, product);
    for (unsigned i = 0; i < ECC_TABLE_ENTRIES; i++) {
        ecc_fe_copy(field, before[i], product);
        ecc_fe_mul(field, product, product, entries[i].z);
    }
    ecc_fe_invert(field, product, product);
    for (unsigned i = ECC_TABLE_ENTRIES; i-- > 0;) {
        ecc_fe_mul(field, before[i], before[i], product);
        ecc_fe_mul(field, product, product, entries[i].z);
        ecc_fe_copy(field, entries[i].z, before[i]);
        ecc_point_scale_to_affine(curve, entries + i);
        memcpy(block + offset_of(curve, 0, i), entries[i].x, offset_of(curve, 0, 1));
        memcpy(block + offset_of(curve, 0, ECC_TABLE_ENTRIES + i), entries[i].y,
               offset_of(curve, 0, 1));
    }
}

void ecc_key_comb_fill_var(const ecc_curve *curve, uint8_t *tables, const ecc_point *p) {
    const unsigned rounds = ecc_comb_rounds(curve, ECC_COMB_MOST_BLOCKS);
    memset(tables, 0, ecc_key_comb_size(curve)); /* a short order may leave a block unused */
    find_teeth(curve, tables, p);
    for (unsigned block = 0; block * rounds < ecc_window_count(curve); block++) {
        fill_block(curve, tables + offset_of(curve, block, 0));
    }
}

void ecc_key_comb_begin(ecc_key_comb_sum *sum, const ecc_curve *curve, const uint8_t *tables,
                        ecc_scalar factors[2]) {
    sum->curve = curve;
    sum->tables = tables;
    for (unsigned comb = 0; comb < COMBS; comb++) {
        ecc_recode_teeth(curve, sum->digits[comb], factors[comb]);
    }
}

/* What each addition needs, found once. */
typedef struct {
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS_COMB_ADD * ECC_FE_WORDS];
    const ecc_curve *curve;
    const ecc_program *add, *twice;
} adder;

/* Adds (X3, Y3), with the digit's sign, to the running sum. Whoever chose the key may know its
 * logarithm, so the sum may be infinity, or equal or opposite to the entry. Opposite points rightly
 * leave Z = 0. */
static void add_var(adder *a, uint8_t digit) {
    const ecc_curve *curve = a->curve;
    const ecc_field *field = &curve->field;
    ecc_word *registers = a->registers;
    if (digit % 2) {
        ecc_fe_apply_aligned(field, ECC_REG(Y3), ECC_REG(Y3), &digit, ECC_OP_NEGATE_IF);
    }
    if (ecc_fe_is_zero_var(field, ECC_REG(Z1))) {
        ecc_comb_copy_entry(curve, registers, registers);
        return;
    }
    ecc_run_once(field, a->add, registers);
    if (ecc_fe_is_zero_var(field, ECC_REG(Z1)) && ecc_fe_is_zero_var(field, ECC_REG(X1))) {
        ecc_comb_copy_entry(curve, registers, registers); /* they were equal */
        ecc_run_once(field, a->twice, registers);
    }
}

/* Adds the entries of one comb's blocks from `block` up to `end`, for a round. The comb is the
 * generator's if `key_tables` is NULL. The digit of the first
 * is at `digit`, and those of the others are `rounds` apart. */
static void add_entries_var(adder *a, const uint8_t *key_tables, unsigned block, unsigned end,
                            const uint8_t *digit, unsigned rounds) {
    const ecc_curve *curve = a->curve;
    const size_t words = ecc_field_words(&curve->field), size = sizeof(ecc_word) * words;
    const ecc_word *points = ECC_USES_COMB ? ecc_comb_points(curve) : NULL;
    ecc_word *registers = a->registers;
    for (; block < end; block++, digit += rounds) {
        const size_t x = block * BLOCK_ELEMENTS + *digit / 2U, y = x + ECC_TABLE_ENTRIES;
        if (key_tables) {
            ecc_copy_bytes(ECC_REG(X3), key_tables + x * size, size);
            ecc_copy_bytes(ECC_REG(Y3), key_tables + y * size, size);
        } else {
            ecc_words_from_rom(ECC_REG(X3), points + x * words, (unsigned)words);
            ecc_words_from_rom(ECC_REG(Y3), points + y * words, (unsigned)words);
        }
        add_var(a, *digit);
    }
}

/* Returns the number of the addition with which part `index` starts. A doubling takes about 4/5 of
 * an addition, so each part is that much shorter for each that it has above the average. */
static unsigned first_addition(const ecc_curve *curve, unsigned rounds, unsigned index,
                               unsigned count) {
    const unsigned additions = COMBS * ecc_window_count(curve);
    const unsigned fewer = 2 * rounds * (count - index) / 5;
    return additions > fewer ? (additions - fewer) * index / count : 0;
}

/* Horner's rule, as in ecc_comb_sum(). The generator's comb may have more rounds than the key's. */
void ecc_key_comb_part_var(const ecc_key_comb_sum *sum, ecc_point *r, unsigned index,
                           unsigned count) {
    const ecc_curve *curve = sum->curve;
    const unsigned rounds[2] = {
        ecc_comb_rounds(curve, ECC_COMB_MOST_BLOCKS),
        ecc_comb_rounds(curve, ECC_USES_COMB ? ECC_CONF_COMB_BLOCKS : ECC_COMB_MOST_BLOCKS)};
    const unsigned first = first_addition(curve, rounds[OF_GENERATOR], index, count);
    const unsigned end = first_addition(curve, rounds[OF_GENERATOR], index + 1, count);
    adder a;
    unsigned passed = 0; /* additions, of this part or an earlier one */
    a.curve = curve;
    a.add = ecc_program_comb_add(curve);
    a.twice = ecc_program_comb_double(curve);
    ecc_words_set(a.registers, 0, 4 * ecc_field_words(&curve->field));
    for (unsigned round = rounds[OF_GENERATOR]; round-- > 0;) {
        if (passed > first) {
            ecc_run_once(&curve->field, a.twice, a.registers);
        }
        for (unsigned comb = 0; comb < COMBS && passed < end; comb++) {
            /* The last blocks may be short of some rounds. */
            const unsigned apart = rounds[comb], digits = ecc_window_count(curve);
            const unsigned blocks = round < apart ? (digits + apart - 1 - round) / apart : 0;
            const unsigned from = first > passed ? first - passed : 0;
            if (from < blocks) {
                add_entries_var(&a, comb == OF_KEY ? sum->tables : NULL, from,
                                end - passed < blocks ? end - passed : blocks,
                                sum->digits[comb] + (size_t)from * apart + round, apart);
            }
            passed += blocks;
        }
    }
    ecc_comb_end(curve, r, a.registers);
}
