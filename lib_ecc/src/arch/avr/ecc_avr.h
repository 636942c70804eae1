/* The port header of the 8-bit AVR. See ecc_target.h and ecc_arch.h for what each name means. */
#ifndef ECC_AVR_H
#define ECC_AVR_H

#define ECC_AVR 1 /* for the files of this port alone */

#define ECC_HAS_KERNELS 1
#define ECC_HAS_X_KERNELS 1
#define ECC_HAS_OWN_WORDS 1
#define ECC_SHORT_RADIX 1
#define ECC_INVERTS_BY_POWER 1
#define ECC_MAY_INDEX_BY_SECRETS 1

#ifndef __ASSEMBLER__

#include <avr/pgmspace.h>

#include "ecc_avr_depths.h"
#include "generated/ecc_avr_curves.h"

#if !defined(__AVR_HAVE_MUL__) || !defined(__AVR_HAVE_JMP_CALL__) || defined(__AVR_XMEGA__)
#error "lib_ecc needs an ATmega with at least 16 KB of flash"
#endif
#if ECC_CONF_PORTABLE
#error "ECC_CONF_PORTABLE is not for AVR, where the compiler's long products branch on their data"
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
static inline __attribute__((always_inline)) uint32_t ecc_avr_rotate(uint32_t x, uint8_t count) {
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
#define ecc_rotate_right ecc_avr_rotate

int64_t ecc_avr_signed_product(int32_t a, int32_t b);
#define ecc_signed_product ecc_avr_signed_product

#endif

#endif
