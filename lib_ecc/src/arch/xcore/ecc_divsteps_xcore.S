/* int32_t ecc_divsteps(int32_t zeta, uint32_t f, uint32_t g, int32_t matrix[4])
 *
 * The same steps as in ecc_divsteps_portable.c. Each conditional addition is one maccu by 0, 1 or -1.
 *
 * After n steps every entry of the matrix is in (-2^n, 2^n]: a step only doubles one, or adds or
 * subtracts two. So for 15 steps a row (u, v) is held as the one word u + 2^16 v, which halves the
 * work on it. The batch's matrix is the product of two such. */
#include "ecc_asm_dual.h"

#if ECC_XCORE

#define zeta r0 /* held one higher, so that `one` tells its sign and the step's 1 comes off first */
#define f r1
#define g r2
#define count r3
#define upper r4
#define lower r5
#define negative r6
#define is_first r7
#define sign r8
#define swap r9
#define one r10
#define scratch r11

/* The steps in a pass of the loop. XS1 is short of RAM. */
#if ECC_DUAL_ISSUE && !ECC_IS_SMALL
#define AT_ONCE 5
#else
#define AT_ONCE 1
#endif

#define MATRIX sp[8]
#define FIRST_LOWER sp[9]
#define FIRST_UPPER sp[10]

#define STEP \
    TWO(and sign, g, one; and swap, negative, g); TWO(neg scratch, swap; sub zeta, zeta, 1); \
    xor zeta, zeta, scratch; TWO(or sign, sign, scratch; lss negative, zeta, one); \
    maccu scratch, g, f, sign; maccu scratch, lower, upper, sign; \
    maccu scratch, f, g, swap; maccu scratch, upper, lower, swap; \
    TWO(shl upper, upper, 1; shr g, g, 1)

/* Each row becomes its first entry, and `second` gets the other. With 2^15 - 1 added to both, they
 * are the two halves of the word. */
#define UNPACK(row, second, other_row, other_second) \
    TWO(add row, row, r10; add other_row, other_row, r10); \
    TWO(shr second, row, 16; shr other_second, other_row, 16); \
    TWO(zext row, 16; zext other_row, 16); \
    TWO(sub row, row, r11; sub other_row, other_row, r11); \
    TWO(sub second, second, r11; sub other_second, other_second, r11)

#define STORE_DOT(entry, a, b, x, y) mul r10, a, x; maccu r11, r10, b, y; stw r10, r3[entry]

ECC_FUNCTION(ecc_divsteps, 12)
    ECC_ENTER(12)
    ECC_FOR_SAVED_REGISTERS(stw)
    TWO(stw r3, MATRIX; ldc one, 1)
    TWO(add zeta, zeta, 1; ldc is_first, 1)
    lss negative, zeta, one
.Lhalf:
    TWO(stw upper, FIRST_UPPER; ldc upper, 1)
    TWO(stw lower, FIRST_LOWER; shl lower, one, 16)
    ldc count, 15 / AT_ONCE
    .align 4
.Lsteps:
    STEP
#if AT_ONCE > 1
    STEP; STEP; STEP; STEP
#endif
    sub count, count, 1
    bt count, .Lsteps
    TWO(mov scratch, is_first; ldc is_first, 0)
    bt scratch, .Lhalf

    TWO(ldw r1, FIRST_UPPER; sub zeta, zeta, 1)
    TWO(ldw r2, FIRST_LOWER; mkmsk r11, 16)
    TWO(ldw r3, MATRIX; shr r11, r11, 1)
    shl r10, r11, 16
    or r10, r10, r11
    UNPACK(r1, r6, r2, r7)
    UNPACK(upper, r8, lower, r9)
    STORE_DOT(0, upper, r8, r1, r2)
    STORE_DOT(1, upper, r8, r6, r7)
    STORE_DOT(2, lower, r9, r1, r2)
    STORE_DOT(3, lower, r9, r6, r7)
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp 12
ECC_END(ecc_divsteps)

#endif
