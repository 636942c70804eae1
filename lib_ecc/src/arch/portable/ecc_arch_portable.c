/* The carry chains, selections and wiping of ecc_arch.h, for any processor without its own. */
#include "ecc_arch.h"

/* Not #warning, which C99 lacks. */
#if ECC_UNKNOWN_CPU && !ECC_CONF_ACCEPT_UNKNOWN_CPU
#pragma message("warning: lib_ecc has no port for this processor, and uses portable C. "           \
                "Its multiplies leak the key if their time depends on their operands, as on an "   \
                "ARM7, and each call wipes 12 KB of stack for P-256, and more for larger "         \
                "curves. Define ECC_CONF_ACCEPT_UNKNOWN_CPU as 1 in ecc_conf.h to accept that")
#endif

#if !ECC_HAS_OWN_WORDS

ecc_word ecc_declassify(ecc_word value) {
    return value;
}

ecc_word ecc_words_add(ecc_word *r, const ecc_word *a, const ecc_word *b, unsigned n) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < n; i++) {
        sum = (sum >> 32) + a[i] + b[i];
        r[i] = (ecc_word)sum;
    }
    return (ecc_word)(sum >> 32);
}

ecc_word ecc_words_sub(ecc_word *r, const ecc_word *a, const ecc_word *b, unsigned n) {
    uint64_t difference = 0;
    for (unsigned i = 0; i < n; i++) {
        difference = (uint64_t)a[i] - b[i] - (difference >> 63);
        r[i] = (ecc_word)difference;
    }
    return (ecc_word)(difference >> 63);
}

ecc_word ecc_words_mul_add(ecc_word *r, const ecc_word *a, ecc_word factor, unsigned n) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < n; i++) {
        sum = (sum >> 32) + r[i] + ecc_wide_product(a[i], factor);
        r[i] = (ecc_word)sum;
    }
    return (ecc_word)(sum >> 32);
}

void ecc_words_copy_if(ecc_word *r, const ecc_word *a, ecc_word bit, unsigned n) {
    const ecc_word mask = ecc_opaque(0 - bit);
    for (unsigned i = 0; i < n; i++) {
        r[i] = (r[i] & ~mask) | (a[i] & mask);
    }
}

ecc_word ecc_word_equal(ecc_word a, ecc_word b) {
    return ecc_opaque((ecc_word)(((uint64_t)(a ^ b) - 1) >> 63));
}

void ecc_wipe_registers(void) {}

__attribute__((noinline)) void ecc_wipe_stack(size_t words) {
    ecc_word area[words];
    memset(area, 0, sizeof area);
    __asm__ volatile("" : : "r"(area) : "memory");
}

#endif
