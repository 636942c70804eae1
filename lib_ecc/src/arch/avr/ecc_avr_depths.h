/* The words of stack that each ECC_WIPED function takes, at most, as avr-gcc 5.4 builds it with
 * -Os. No linker tells the depth here, so tests/avr/test_avr_secrets.py holds these to the truth.
 */
#ifndef ECC_AVR_DEPTHS_H
#define ECC_AVR_DEPTHS_H

#define ECC_LARGER(a, b) ((a) > (b) ? (a) : (b))
#define ECC_IF_SHA512(words) (ECC_CONF_SHA384 || ECC_CONF_SHA512 ? (words) : 0)
#define ECC_DEPTH_ecc_do_hash_update (52 + ECC_IF_SHA512(56))
#define ECC_DEPTH_ecc_do_hash_finish (52 + ECC_IF_SHA512(56))
#define ECC_DEPTH_ecc_do_hmac (186 + ECC_IF_SHA512(176))
#define ECC_DEPTH_ecc_do_hkdf (244 + ECC_IF_SHA512(224))
#define ECC_DEPTH_ecc_do_check_private_key 44
#define ECC_DEPTH_ecc_do_multiply                                                                  \
    (ECC_USES_KOBLITZ ? 100 * ECC_FE_WORDS - 80 : ECC_USES_PRIME ? 64 * ECC_FE_WORDS + 26 : 358)
#define ECC_DEPTH_ecc_do_public_key                                                                \
    (ECC_USES_COMB ? 25 * ECC_FE_WORDS + 42 + 82 * ECC_USES_BINARY : ECC_DEPTH_ecc_do_multiply)
#define ECC_DEPTH_ecc_do_generate_key ECC_DEPTH_ecc_do_public_key
#define ECC_DEPTH_ecc_do_sign                                                                      \
    ECC_LARGER(ECC_DEPTH_ecc_do_public_key + 62 + ECC_IF_SHA512(24),                               \
               8 * ECC_FE_WORDS + 194 + ECC_IF_SHA512(152))
#define ECC_DEPTH_ecc_do_ladder ECC_DEPTH_ecc_do_multiply
#define ECC_DEPTH_ecc_do_encrypt_var (ECC_DEPTH_ecc_do_multiply + 28)
#define ECC_DEPTH_ecc_do_decrypt_var ECC_DEPTH_ecc_do_encrypt_var
#define ECC_DEPTH_ecc_do_x_ladder_secp160r1 210
#define ECC_DEPTH_ecc_do_x_ladder_p168 210
#define ECC_DEPTH_ecc_do_x_ladder_oef176 210
#define ECC_DEPTH_ecc_do_x_ladder_gf167 292

/* The 16 more are for the registers that an interrupt saves at the deepest moment. */
#define ECC_WIPE_AFTER(function) ecc_wipe_stack(ECC_DEPTH_##function + 16)

#endif
