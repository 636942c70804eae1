/* The port header of the Cortex-M3. See ecc_target.h and ecc_arch.h for what each name means.
 *
 * Its long multiplies end early if a half of an operand is zero, and its divides take what time
 * they need. MUL and MLA always take the same. So the C makes a wide product from four of those,
 * and the kernels give UMULL and UMLAL only operands with a bit set in each half.
 *
 * ECC_MAY_INDEX_BY_SECRETS stays 0, because the time of a read from flash depends on its address.
 * Only the binary fields' kernels index by a secret, into a table on the stack. */
#ifndef ECC_ARMV7M_H
#define ECC_ARMV7M_H

#include "generated/ecc_armv7m_fields.h"

#define ECC_ARMV7M 1 /* for the files of this port alone */

#define ECC_HAS_KERNELS (!ECC_CONF_PORTABLE)
#define ECC_FIELDS_IN_C ECC_ARMV7M_FIELDS_IN_C
#define ECC_HAS_OWN_WORDS 1

#ifndef __ASSEMBLER__

#include <stdint.h>

#include "ecc_armv7m_depths.h"

/* lib_xassert is for xCORE alone. */
#if !defined(XASSERT_ENABLE_ASSERTIONS) || XASSERT_ENABLE_ASSERTIONS
#define xassert(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define xassert(condition) ((void)0)
#endif

/* In assembly, so that no compiler can put it together again as one UMULL. With halves a1:a0 and
 * b1:b0, the two middle products are each added across the words, so no sum overflows. */
static inline __attribute__((always_inline)) uint64_t ecc_armv7m_product(uint32_t a, uint32_t b) {
    uint32_t low, high, middle;
    __asm__("lsr %1, %3, #16\n\t"
            "uxth %0, %4\n\t"
            "uxth %3, %3\n\t"
            "lsr %4, %4, #16\n\t"
            "mul %2, %1, %0\n\t"
            "mul %0, %3, %0\n\t"
            "mul %1, %4, %1\n\t"
            "mul %3, %4, %3\n\t"
            "adds %0, %0, %2, lsl #16\n\t"
            "adc %1, %1, %2, lsr #16\n\t"
            "adds %0, %0, %3, lsl #16\n\t"
            "adc %1, %1, %3, lsr #16"
            : "=&r"(low), "=&r"(high), "=&r"(middle), "+&r"(a), "+&r"(b)
            :
            : "cc");
    return (uint64_t)high << 32 | low;
}
#define ecc_wide_product ecc_armv7m_product

/* As a word, a negative factor is 2^32 too large, so the other is taken from the high word. */
static inline __attribute__((always_inline)) int64_t ecc_armv7m_signed_product(int32_t a,
                                                                               int32_t b) {
    uint32_t excess, other;
    __asm__("and %0, %2, %3, asr #31\n\t"
            "and %1, %3, %2, asr #31"
            : "=&r"(excess), "=r"(other)
            : "r"(a), "r"(b));
    const uint64_t product = ecc_armv7m_product((uint32_t)a, (uint32_t)b);
    return (int64_t)(product - ((uint64_t)(excess + other) << 32));
}
#define ecc_signed_product ecc_armv7m_signed_product

#endif

#endif
