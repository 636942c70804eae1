/* int32_t ecc_divsteps(int32_t zeta, uint32_t f, uint32_t g, int32_t matrix[4])
 *
 * The same steps as in ecc_arch_portable.c. Each conditional addition is one maccu by 0, 1 or -1. */
#include "ecc_asm_dual.h"

#if ECC_XCORE

#define zeta r0
#define f r1
#define g r2
#define count r3
#define u r4
#define v r5
#define q r6
#define r r7
#define sign r8
#define swap r9
#define one r10
#define scratch r11

#define ADDITIONS \
    maccu scratch, g, f, sign; maccu scratch, q, u, sign; maccu scratch, r, v, sign; \
    maccu scratch, f, g, swap; maccu scratch, u, q, swap; maccu scratch, v, r, swap

#define STEP \
    ashr swap, zeta, 32; and sign, g, one; and swap, swap, sign; \
    neg scratch, swap; sub sign, sign, swap; xor zeta, zeta, scratch; \
    sub sign, sign, swap; sub zeta, zeta, 1; \
    ADDITIONS; shl u, u, 1; shl v, v, 1; shr g, g, 1

ECC_FUNCTION(ecc_divsteps, 10)
    ECC_ENTER(10)
    stw r3, sp[8]
    TWO(stw r4, sp[1]; ldc u, 1)
    TWO(stw r5, sp[2]; ldc v, 0)
    TWO(stw r6, sp[3]; ldc q, 0)
    TWO(stw r7, sp[4]; ldc r, 1)
    TWO(stw r8, sp[5]; ldc count, 15)
    stw r9, sp[6]
    TWO(stw r10, sp[7]; ldc one, 1)
#if ECC_DUAL_ISSUE
    /* zeta is held one higher, so that `one` tells its sign and the step's 1 comes off first. */
    { ldc count, 30 ; add zeta, zeta, 1 }
.Lstep:
    { and sign, g, one ; lss swap, zeta, one }
    { and swap, swap, sign ; sub zeta, zeta, 1 }
    { neg scratch, swap ; sub sign, sign, swap }
    xor zeta, zeta, scratch
    { sub sign, sign, swap ; sub count, count, 1 }
    ADDITIONS
    { shl u, u, 1 ; shl v, v, 1 }
    { shr g, g, 1 ; bt count, .Lstep }
    sub zeta, zeta, 1
#else
    .align 4
.Lstep:
    STEP
    sub count, count, 1 /* here it keeps the next step aligned */
    STEP
    bt count, .Lstep
#endif

    ldw r3, sp[8]
    stw u, r3[0]
    stw v, r3[1]
    stw q, r3[2]
    stw r, r3[3]
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp 10
ECC_END(ecc_divsteps)

#endif
