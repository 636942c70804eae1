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
#define ECC_ALIGNS_ELEMENTS (ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE)
#define ECC_HASHES_MANY_BLOCKS (ECC_XCORE_ASSEMBLY && ECC_DUAL_ISSUE)

/* An interrupt under XMOS's FreeRTOS saves registers on the interrupted task's own stack, up to 45
 * words below sp. This is that, made even to keep sp aligned. */
#define ECC_XCORE_INTERRUPT_WORDS 46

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

/* A loop's fetch no-ops depend on its place in a line of code. One copy that starts a line takes
 * the same time in every image, so a gain cannot come from where the linker put it. */
#define ECC_HOT_LOOPS __attribute__((noinline, aligned(ECC_DUAL_ISSUE ? 16 : 4)))

#define ECC_XCORE_QUOTED(text) #text
#define ECC_XCORE_TEXT(macro) ECC_XCORE_QUOTED(macro)
#if ECC_DUAL_ISSUE
#define ECC_XCORE_ISSUE_MODE ".issue_mode single\n"
#define ECC_XCORE_ENTER_LEAF "ENTSP_lu6 0\n"
#else
#define ECC_XCORE_ISSUE_MODE ""
#define ECC_XCORE_ENTER_LEAF ""
#endif

/* Only the linker knows a function's deepest stack, as `function.nstackwords`. So each wiped
 * function gets a stub in assembly that passes that number to ecc_wipe_stack(). The stub declares a
 * stack of that depth and an interrupt's, which makes the linker reserve all that is wiped. */
// clang-format off
#define ECC_XCORE_EXPORT(symbol, value) ".globl " symbol "\n.set " symbol ", " value "\n"
#define ECC_XCORE_WIPE_STUB(stub, depth) \
    ".text\n" ECC_XCORE_ISSUE_MODE ".globl " stub "\n.type " stub ", @function\n" \
    ECC_XCORE_EXPORT(stub ".nstackwords", depth " + " ECC_XCORE_TEXT(ECC_XCORE_INTERRUPT_WORDS)) \
    ECC_XCORE_EXPORT(stub ".maxcores", "1") \
    ECC_XCORE_EXPORT(stub ".maxtimers", "0") \
    ECC_XCORE_EXPORT(stub ".maxchanends", "0") \
    ".cc_top " stub ".function, " stub "\n.align 4\n" stub ":\n" \
    ECC_XCORE_ENTER_LEAF \
    "ldc r0, " depth "\n" \
    "bu ecc_wipe_stack\n" \
    ".cc_bottom " stub ".function\n"

#define ECC_WIPED(function) \
    void function##_wipe(void); \
    __asm__(ECC_XCORE_WIPE_STUB(#function "_wipe", #function ".nstackwords")); \
    __attribute__((noinline))
// clang-format on

#define ECC_WIPE_AFTER(function, estimate) function##_wipe()

#endif

#endif
