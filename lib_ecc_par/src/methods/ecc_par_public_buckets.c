#include "ecc_par_public_buckets.h"

/* The buckets are the tables, and fill while the chain runs in the registers below them. */
typedef char the_chain_fits[(int)ECC_PAR_REGISTERS_CHAIN <= (int)ECC_TABLE_X ? 1 : -1];

/* Returns that register of the tables, which for 0 to 7 is the X of a bucket. */
static ecc_word *cell(ecc_par_public_buckets *b, unsigned index) {
    return ecc_register(&b->curve->field, b->registers, ECC_TABLE_X + index);
}

void ecc_par_public_buckets_begin(ecc_par_public_buckets *b, const ecc_curve *curve,
                                  const ecc_point *p) {
    const ecc_field *field = &curve->field;
    b->curve = curve;
    ecc_point_store(curve, b->registers, p);
    ecc_run_once(field, ecc_program_to_chain(curve), b->registers);
    ecc_par_team_open(&b->team, field, b->registers, NULL, ECC_PAR_CHAIN_CORES, 0);
    ecc_par_relay_clear(&b->relay);
    ecc_par_relay_begin(&b->relay, &b->team, b->registers + ECC_PAR_RING_AT,
                        3 * ecc_field_words(field));
    ecc_par_link_open(&b->relay.giver, &b->relay.taker);
    for (unsigned place = 0; place < ECC_PAR_FIXED_BITS; place += ECC_WINDOW_BITS) {
        b->relay.wanted[place] = 1;
    }
}

/* The buckets start as infinity: Z is 0, and X and Y are not. The chain, and so the taker, waits
 * for its lead. */
void ecc_par_public_buckets_double(ecc_par_public_buckets *b, unsigned index) {
    const ecc_field *field = &b->curve->field;
    const unsigned bits = b->curve->order_bits;
    for (unsigned i = 0; index == 0 && i < 3 * ECC_TABLE_ENTRIES; i++) {
        ecc_words_set(cell(b, i), i < 2 * ECC_TABLE_ENTRIES, ecc_field_words(field));
    }
    ecc_par_take_part(&b->team, ecc_par_scheduled_chain(b->curve), index,
                      1 + (bits > ECC_PAR_FIXED_BITS ? bits : ECC_PAR_FIXED_BITS));
}

/* Gives the relay the terms of k, of which the lowest are at the fixed places.
 *
 * An odd number v is ((v mod 32) - 16) + 16 (v >> 4 | 1), where both parts are odd again. So it has
 * a term at every fourth place for as long as we like. An even k is written as -(n - k). */
static void plan_var(ecc_par_public_buckets *b, const ecc_scalar k) {
    const ecc_curve *curve = b->curve;
    ecc_par_relay *relay = &b->relay;
    const unsigned is_even = 1 - k[0] % 2;
    ecc_scalar odd, rest;
    ecc_scalar_order(curve, odd);
    (void)ecc_words_sub(odd, odd, k, curve->order_words);
    ecc_words_copy_if(odd, k, 1 - is_even, curve->order_words);
    ecc_words_copy(rest, odd, ECC_SCALAR_WORDS);
    ecc_words_shift_right(rest, ECC_PAR_FIXED_BITS, ECC_SCALAR_WORDS);
    rest[0] |= 1;
    ecc_par_relay_plan_var(relay, curve, rest, ECC_PAR_FIXED_BITS);
    for (unsigned j = ECC_PAR_FIXED_TERMS; j-- > 0;) {
        const unsigned v = ecc_words_at(odd, ECC_SCALAR_WORDS, j * ECC_WINDOW_BITS) % 32 | 1;
        relay->digits[relay->left++] = (uint8_t)(v > 16 ? v - 17 : 16 - v);
    }
    for (unsigned i = 0; i < relay->left; i++) {
        relay->digits[i] ^= (uint8_t)is_even;
    }
}

/* Adds the Jacobian point 2 to the bucket whose x is at `bucket`. Opposite points leave (X, Y, 0)
 * with Y not 0, which is right. */
static void add_var(const ecc_curve *curve, ecc_word *registers, ecc_word *bucket) {
    const ecc_field *field = &curve->field;
    ecc_word *y = ecc_register(field, bucket, ECC_TABLE_Y - ECC_TABLE_X);
    ecc_word *z = ecc_register(field, bucket, ECC_TABLE_Z - ECC_TABLE_X), *sum = ECC_REG(X2);
    if (!ecc_fe_is_zero_var(field, z)) {
        sum = ECC_REG(X1);
        ecc_fe_copy(field, ECC_REG(X1), bucket);
        ecc_fe_copy(field, ECC_REG(Y1), y);
        ecc_fe_copy(field, ECC_REG(Z1), z);
        ecc_run_once(field, ecc_program_add_jacobian(curve), registers);
        if (ecc_fe_is_zero_var(field, ECC_REG(Z1)) && ecc_fe_is_zero_var(field, ECC_REG(X1))) {
            ecc_words_copy(sum, ECC_REG(X2), 3 * ecc_field_words(field)); /* they were equal */
            ecc_run_once(field, ecc_program_double(curve), registers);
        }
    }
    ecc_fe_copy(field, bucket, sum);
    ecc_fe_copy(field, y, ecc_register(field, sum, 1));
    ecc_fe_copy(field, z, ecc_register(field, sum, 2));
}

void ecc_par_public_buckets_fill_var(ecc_par_public_buckets *b, const ecc_scalar k) {
    const ecc_curve *curve = b->curve;
    const ecc_field *field = &curve->field;
    const unsigned words = ecc_field_words(field);
    ecc_word ECC_ALIGNED registers[ECC_REGISTERS_TO_FILL_BUCKETS * ECC_FE_WORDS];
    plan_var(b, k);
    while (b->relay.left > 0) {
        const uint8_t digit = ecc_par_relay_take(&b->relay, ECC_REG(X2), 3 * words);
        ecc_run(field, ecc_program_from_chain(curve), registers, &digit, 1);
        add_var(curve, registers, cell(b, digit / 2U));
    }
}

void ecc_par_public_buckets_end(ecc_par_public_buckets *b, ecc_point *r, unsigned cores) {
    ecc_par_link_close(b->relay.giver, b->relay.taker);
    ecc_par_team_close(&b->team);
    ecc_par_team_open_for_schedules(&b->team, &b->curve->field, b->registers, cores);
    ecc_par_sum_buckets(b->curve, r, b->registers, &b->team);
    ecc_par_team_close(&b->team);
}
