/* X25519: lib_ecc's first and last steps, with several cores between. */
#include "ecc_par_edwards.h"

#if ECC_CONF_X25519

ECC_WIPED(ecc_par_do_x25519)
ecc_status ecc_par_do_x25519(uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                             size_t private_key_size, const uint8_t *peer, size_t peer_size,
                             unsigned cores) {
    ecc_fe25519 registers[ECC_PAR_REGISTERS_X25519_STEP];
    uint8_t digits[ECC_X25519_STEPS];
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(ecc_x25519_prepare(registers, digits, secret, secret_size, private_key,
                               private_key_size, peer, peer_size));
    if (ecc_par_is_shared(cores)) {
        ecc_par_run_loop(&ecc_25519_field, ecc_par_scheduled_x25519_step(), *registers, digits,
                         ECC_X25519_STEPS, cores);
    } else {
        ecc_run(&ecc_25519_field, ecc_program_x25519_step(), *registers, digits, ECC_X25519_STEPS);
    }
    ecc_par_25519_invert(registers[ECC_Z2], cores);
    return ecc_x25519_finish(secret, registers[ECC_X2], registers[ECC_Z2]);
}

ecc_status ecc_par_x25519(uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                          size_t private_key_size, const uint8_t *peer, size_t peer_size,
                          unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_x25519, ECC_STACK_FOR_X25519,
                     (secret, secret_size, private_key, private_key_size, peer, peer_size, cores),
                     secret, secret_size);
}

#if ECC_USES_COMB

ECC_WIPED(ecc_par_do_x25519_public_key)
ecc_status ecc_par_do_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                        const uint8_t *private_key, size_t private_key_size,
                                        unsigned cores) {
    ecc_edwards_point point;
    ecc_scalar k;
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_EVERY_WAY));
    ECC_TRY(
        ecc_x25519_public_prepare(k, public_key, public_key_size, private_key, private_key_size));
    ecc_par_edwards_mul_base(&point, k, cores);
    ECC_TRY(ecc_x25519_from_edwards(&point));
    ecc_par_25519_invert(point.z, cores);
    return ecc_x25519_finish(public_key, point.x, point.z);
}

ecc_status ecc_par_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                     const uint8_t *private_key, size_t private_key_size,
                                     unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_x25519_public_key, ECC_STACK_FOR_X25519,
                     (public_key, public_key_size, private_key, private_key_size, cores),
                     public_key, public_key_size);
}

#else

ecc_status ecc_par_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                     const uint8_t *private_key, size_t private_key_size,
                                     unsigned cores) {
    const uint8_t base[ECC_25519_SIZE] = {9};
    return ecc_par_x25519(public_key, public_key_size, private_key, private_key_size, base,
                          sizeof base, cores);
}

#endif

#endif
