/* The parts of ecc_arch.h that differ on an 8-bit AVR. */
#ifndef ECC_AVR_H
#define ECC_AVR_H

#include <avr/pgmspace.h>

#if !defined(__AVR_HAVE_MUL__) || !defined(__AVR_HAVE_JMP_CALL__) || defined(__AVR_XMEGA__)
#error "lib_ecc needs an ATmega with at least 16 KB of flash"
#endif
#if ECC_CONF_PORTABLE
#error "ECC_CONF_PORTABLE is not for AVR, where the compiler's long products branch on their data"
#endif
#if ECC_USES_SECP128R1 || ECC_USES_P224 || ECC_USES_P384 || ECC_USES_P521 || ECC_USES_SECP256K1 || \
    ECC_USES_GF233 || ECC_USES_GF283 || ECC_USES_GF409 || ECC_USES_GF571
#error "on AVR, lib_ecc has only secp160r1, P-192, P-256, K-163 and B-163"
#endif

/* lib_xassert is for xCORE alone. */
#if !defined(XASSERT_ENABLE_ASSERTIONS) || XASSERT_ENABLE_ASSERTIONS
#define xassert(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define xassert(condition) ((void)0)
#endif

/* The linker puts these tables first, within the 64 KB of flash that a pointer reaches. */
#define ECC_ROM PROGMEM

static inline void ecc_rom_copy(void *to, const void *rom, size_t size) {
    memcpy_P(to, rom, size);
}

static inline uint32_t ecc_rom_word(const uint32_t *rom) {
    return pgm_read_dword(rom);
}

/* By the nearest whole bytes, and then bit by bit. The compiler's own way takes 32 shifts. */
static inline __attribute__((always_inline)) uint32_t ecc_rotate_right(uint32_t x, uint8_t count) {
    const uint8_t nearest = (count + 4) / 8 * 8;
    x = x >> nearest % 32 | x << (32 - nearest) % 32;
    for (uint8_t done = nearest; done < count; done++) {
        __asm__("bst %A0,0\n\tror %D0\n\tror %C0\n\tror %B0\n\tror %A0\n\tbld %D0,7" : "+r"(x));
    }
    for (uint8_t done = nearest; done > count; done--) {
        __asm__("lsl %A0\n\trol %B0\n\trol %C0\n\trol %D0\n\tadc %A0,__zero_reg__" : "+r"(x));
    }
    return x;
}

int64_t ecc_signed_product(int32_t a, int32_t b);

/* The words of stack that are wiped after each ECC_WIPED function, which is a little more than it
 * takes. tests/avr/test_secrets.py holds them to that. */
#define ECC_HASH_EXTRA (ECC_CONF_SHA384 || ECC_CONF_SHA512 ? 1 : 0)
#define ECC_DEPTH_ecc_do_hash_update (48 + 64 * ECC_HASH_EXTRA)
#define ECC_DEPTH_ecc_do_hash_finish (56 + 64 * ECC_HASH_EXTRA)
#define ECC_DEPTH_ecc_do_hmac (160 + 160 * ECC_HASH_EXTRA)
#define ECC_DEPTH_ecc_do_hkdf (240 + 220 * ECC_HASH_EXTRA)
#define ECC_DEPTH_ecc_do_check_private_key (40 + 4 * ECC_FE_WORDS)
#define ECC_DEPTH_ecc_do_multiply 700
#define ECC_DEPTH_ecc_do_public_key 700
#define ECC_DEPTH_ecc_do_generate_key ECC_DEPTH_ecc_do_public_key
#define ECC_DEPTH_ecc_do_sign 700
#define ECC_DEPTH_ecc_do_ladder 700
#define ECC_DEPTH_ecc_do_encrypt_var 700
#define ECC_DEPTH_ecc_do_decrypt_var 700
#define ECC_DEPTH_ecc_do_x_ladder_secp160r1 400
#define ECC_DEPTH_ecc_do_x_ladder_p168 400
#define ECC_DEPTH_ecc_do_x_ladder_oef176 400
#define ECC_DEPTH_ecc_do_x_ladder_gf167 400
#define ECC_WIPE_AFTER(function) ecc_wipe_stack(ECC_DEPTH_##function)

#endif
