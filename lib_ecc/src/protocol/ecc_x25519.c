/* X25519: its steps, and the functions of ecc_x25519.h. */
#include "ecc_ladder.h"
#include "ecc_protocol25519.h"

#if ECC_CONF_X25519

/* Checks that the output and the private key are both there and have 32 bytes. */
static ecc_status check(const uint8_t *output, size_t output_size, const uint8_t *private_key,
                        size_t private_key_size) {
    ECC_TRY(ecc_check_size(output, output_size, ECC_25519_SIZE, ECC_ERROR_OUTPUT_SIZE));
    return ecc_check_size(private_key, private_key_size, ECC_25519_SIZE, ECC_ERROR_KEY_SIZE);
}

/* Point 2 starts as infinity, (1 : 0), and point 1 as the peer. A clamped key ends in a 0, after
 * which point 2 is the lower of the two (ecc_ladder.c), and so the result. */
ecc_status ecc_x25519_prepare(ecc_fe25519 *registers, uint8_t digits[ECC_X25519_STEPS],
                              const uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                              size_t private_key_size, const uint8_t *peer, size_t peer_size) {
    ecc_scalar k;
    ECC_TRY(check(secret, secret_size, private_key, private_key_size));
    ECC_TRY(ecc_check_size(peer, peer_size, ECC_25519_SIZE, ECC_ERROR_POINT_ENCODING));
    ecc_25519_clamp(k, private_key);
    (void)ecc_ladder_digits(digits, k, ECC_X25519_STEPS, 0);
    ecc_25519_read(registers[ECC_X3], peer);
    registers[ECC_X3][ECC_25519_WORDS - 1] &= 0x7fffffff;
    ecc_25519_copy(registers[ECC_X1], registers[ECC_X3]);
    ecc_25519_set(registers[ECC_Z1], 1);
    ecc_25519_set(registers[ECC_X2], 1);
    ecc_25519_set(registers[ECC_Z2], 0);
    return ECC_OK;
}

__attribute__((noinline)) ecc_status ecc_x25519_finish(uint8_t *u, ecc_fe25519 x,
                                                       const ecc_fe25519 inverse) {
    ecc_25519_mul(x, x, inverse);
    ecc_25519_reduce(x);
    ecc_25519_write(u, x);
    return ecc_declassify(ecc_words_is_zero(x, ECC_25519_WORDS)) ? ECC_ERROR_POINT_ORDER : ECC_OK;
}

ECC_WIPED(ecc_do_x25519)
ecc_status ecc_do_x25519(uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                         size_t private_key_size, const uint8_t *peer, size_t peer_size) {
    ecc_fe25519 registers[ECC_25519_REGISTERS];
    uint8_t digits[ECC_X25519_STEPS];
    ECC_TRY(ecc_x25519_prepare(registers, digits, secret, secret_size, private_key,
                               private_key_size, peer, peer_size));
    ecc_run(&ecc_25519_field, ecc_program_x25519_step(), *registers, digits, ECC_X25519_STEPS);
    ecc_25519_invert(registers[ECC_Z2]);
    return ecc_x25519_finish(secret, registers[ECC_X2], registers[ECC_Z2]);
}

ecc_status ecc_x25519(uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                      size_t private_key_size, const uint8_t *peer, size_t peer_size) {
    ECC_RETURN_WIPED(ecc_do_x25519, ECC_STACK_FOR_X25519,
                     (secret, secret_size, private_key, private_key_size, peer, peer_size), secret,
                     secret_size);
}

#if ECC_USES_COMB

ecc_status ecc_x25519_public_prepare(ecc_scalar k, const uint8_t *public_key,
                                     size_t public_key_size, const uint8_t *private_key,
                                     size_t private_key_size) {
    ECC_TRY(check(public_key, public_key_size, private_key, private_key_size));
    ecc_25519_base_scalar(k, private_key);
    return ECC_OK;
}

/* u = (1 + y) / (1 - y) maps the Edwards curve to Curve25519, and its base point to u = 9. */
ecc_status ecc_x25519_from_edwards(ecc_edwards_point *point) {
    ECC_TRY(ecc_edwards_check_multiple(point));
    ecc_25519_add(point->x, point->z, point->y);
    ecc_25519_sub(point->z, point->z, point->y);
    return ECC_OK;
}

ECC_WIPED(ecc_do_x25519_public_key)
ecc_status ecc_do_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                    const uint8_t *private_key, size_t private_key_size) {
    ecc_edwards_point point;
    ecc_scalar k;
    ECC_TRY(
        ecc_x25519_public_prepare(k, public_key, public_key_size, private_key, private_key_size));
    ecc_edwards_mul_base(&point, k, ECC_SECRET);
    ECC_TRY(ecc_x25519_from_edwards(&point));
    ecc_25519_invert(point.z);
    return ecc_x25519_finish(public_key, point.x, point.z);
}

ecc_status ecc_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                 const uint8_t *private_key, size_t private_key_size) {
    ECC_RETURN_WIPED(ecc_do_x25519_public_key, ECC_STACK_FOR_X25519,
                     (public_key, public_key_size, private_key, private_key_size), public_key,
                     public_key_size);
}

#else

ecc_status ecc_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                 const uint8_t *private_key, size_t private_key_size) {
    const uint8_t base[ECC_25519_SIZE] = {9};
    return ecc_x25519(public_key, public_key_size, private_key, private_key_size, base,
                      sizeof base);
}

#endif

#endif
