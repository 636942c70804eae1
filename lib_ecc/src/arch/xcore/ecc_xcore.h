/* The port header of XS1, XS2 and XS3. See ecc_target.h and ecc_arch.h for what each name means. */
#ifndef ECC_XCORE_H
#define ECC_XCORE_H

/* These three are for the files of this port alone. */
#define ECC_XCORE 1
#ifdef __XS1B__
#define ECC_DUAL_ISSUE 0
#else
#define ECC_DUAL_ISSUE 1
#endif
#define ECC_XCORE_ASSEMBLY (!ECC_CONF_PORTABLE)

#define ECC_HAS_KERNELS ECC_XCORE_ASSEMBLY
#define ECC_HAS_SCRIPTS ECC_XCORE_ASSEMBLY
#define ECC_HAS_SHA_KERNELS ECC_XCORE_ASSEMBLY
/* Even with ECC_CONF_PORTABLE: there is no conditional move, and clang turns masks into branches.
 */
#define ECC_HAS_OWN_WORDS 1
#define ECC_HAS_OWN_DIVISION 1
#define ECC_HAS_RING_OSCILLATOR 1
#define ECC_HAS_OWN_MOVES ECC_DUAL_ISSUE
/* B-409 is the largest curve whose ladder links the kernels of shared columns. */
#if !ECC_DUAL_ISSUE && (ECC_FE_WORDS > 16 || (ECC_CONF_B409 && !ECC_USES_PRIME))
#define ECC_IS_SHORT_OF_RAM 1
#endif
#define ECC_ALIGNS_ELEMENTS (ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE)
#define ECC_HASHES_MANY_BLOCKS (ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE)

#if !defined(__ASSEMBLER__) && !defined(__XC__)

#include <stdint.h>

/* crc32 shifts its first operand right 32 times, and adds the third whenever a 1 falls out. Bit i
 * of a falls out at step 15 + i, and 16 - i more shifts then leave b << i. The added words have 16
 * zeros at the bottom, so none of their bits falls out in turn. */
static inline uint32_t ecc_xcore_clmul16(uint32_t a, uint32_t b) {
    a <<= 15;
    __asm__("crc32 %0, %1, %2" : "+r"(a) : "r"(0), "r"(b << 16));
    return a;
}
#define ecc_clmul16 ecc_xcore_clmul16

/* The linker knows each function's deepest stack. */
#define ECC_WIPE_AFTER(function, estimate)                                                         \
    do {                                                                                           \
        size_t words_;                                                                             \
        __asm__("ldc %0, " #function ".nstackwords" : "=r"(words_));                               \
        ecc_wipe_stack(words_);                                                                    \
    } while (0)

#endif

#endif
