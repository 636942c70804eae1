/* Macros for the commonest runs of instructions in the generated kernels
 * (codegen/xcore/listing.py). Each stands for just the instructions that it lists. */
#ifndef ECC_ASM_IDIOMS_H
#define ECC_ASM_IDIOMS_H

// clang-format off

/* One carry-less multiply-accumulate, of the low or the high half of the word a by the 16 bits in
 * the high half of b. `mask` has the high 16 bits set. ecc_xcore.h explains how crc32 does that. */
#define CL_LO(result, a, sum, b) shl result, a, 16; crc32 result, sum, b
#define CL_HI(result, a, mask, sum, b) and result, a, mask; crc32 result, sum, b

/* The lead signals a helper, or waits for one, over the link that is kept in `word`. */
#define START(link, word) ldw link, word; outct res[link], 1
#define AWAIT(link, word) ldw link, word; chkct res[link], 1

/* A kernel that calls others first keeps its own three arguments in its frame. */
#define KEEP_RAB stw r0, sp[1]; stw r1, sp[2]; stw r2, sp[3]

/* Calls a kernel whose arguments are in those words of the frame. The linker picks the length of a
 * call, so the code after it is aligned again. */
#define CALL(kernel, r, a, b) ldw r0, sp[r]; ldw r1, sp[a]; ldw r2, sp[b]; bl kernel; .align 4

// clang-format on

#endif
