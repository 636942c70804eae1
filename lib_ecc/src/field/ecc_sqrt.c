/* Square roots in GF(p), by Tonelli and Shanks. With p = 3 mod 4 it is one exponentiation. */
#include "ecc_field.h"

void ecc_fe_sqrt_var(const ecc_field *field, ecc_fe r, const ecc_fe a) {
    ecc_fe p, power, error, root, one;
    ecc_fe_from_rom(field, p, field->constants, ECC_FIELD_MODULUS);
    unsigned twos = 1; /* p - 1 = q * 2^twos, for an odd q */
    while (ECC_USES_PRIME_1_MOD_4 && !ecc_words_bit(p, twos)) {
        twos++;
    }
    ecc_fe_set_one(field, one);
    ecc_fe_copy(field, power, one);
    for (unsigned bit = field->bits - 1U; bit > twos; bit--) { /* a^((q - 1) / 2) */
        ecc_fe_sqr(field, power, power);
        if (ecc_words_bit(p, bit)) {
            ecc_fe_mul(field, power, power, a);
        }
    }
    ecc_fe_mul(field, r, power, a);
    if (twos == 1) {
        return;
    }

    /* r^2 = a * error, and `root` has order 2^twos. If a is a square, that of `error` is less. */
    ecc_fe_mul(field, error, power, r);
    ecc_fe_from_rom(field, root, field->constants, ECC_PRIME_ROOT_OF_UNITY);
    for (; twos > 1; twos--) {
        ecc_fe_copy(field, power, error);
        for (unsigned i = 2; i < twos; i++) {
            ecc_fe_sqr(field, power, power);
        }
        const ecc_word order_is_highest = !ecc_fe_equal(field, power, one);
        if (order_is_highest) {
            ecc_fe_mul(field, r, r, root);
        }
        ecc_fe_sqr(field, root, root);
        if (order_is_highest) {
            ecc_fe_mul(field, error, error, root);
        }
    }
}
