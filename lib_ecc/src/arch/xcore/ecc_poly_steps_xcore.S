/* ecc_poly_steps() and ecc_poly_transform(). ecc_arch.h has the contracts. */
#include "ecc_asm.h"

#if ECC_XCORE

/* The steps of ecc_poly_steps_portable.c. Sums have no carries, so u shares a word with f, and q with
 * g: f and g keep to the low 16 bits, and u and q come down from bit 31 no further than g has gone. */
#define eta r0
#define fu r1
#define gq r2
#define v r4
#define r r5
#define odd r6
#define swap r7
#define one r8
#define count r9
#define x r10
#define y r11

#define POLY_STEP \
    ashr swap, eta, 32; and odd, gq, one; neg odd, odd; \
    and x, fu, odd; and y, v, odd; xor gq, gq, x; xor r, r, y; \
    and swap, swap, odd; not odd, swap; xor eta, eta, swap; \
    and x, gq, swap; and y, r, swap; xor fu, fu, x; xor v, v, y; \
    add eta, eta, odd; shr gq, gq, 1; shr r, r, 1

ECC_FUNCTION(ecc_poly_steps, 8)
    ECC_ENTER(8)
    stw r4, sp[1]; ldc v, 0
    stw r8, sp[5]; ldc one, 1
    stw r6, sp[3]; shr fu, fu, 16
    stw r7, sp[4]; shr gq, gq, 16
    stw r9, sp[6]; ldc count, 8
    stw r5, sp[2]; stw r10, sp[7]
    bitrev r, one
    or fu, fu, r
    .align 4
.Lstep:
    POLY_STEP
    sub count, count, 1 /* here it keeps the next step aligned */
    POLY_STEP
    bt count, .Lstep

    stw v, r3[1]; mkmsk x, 16
    stw r, r3[3]; andnot fu, x
    stw fu, r3[0]; shr x, x, 1
    andnot gq, x; stw gq, r3[2]
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp 8
ECC_END(ecc_poly_steps)

#undef v
#undef r
#undef x
#undef y

/* crc32 d, s, e leaves in d the sum of s and the product of a limb in d and an entry in e. */
#define row r0 /* the one below that being read */
#define last r1
#define a r2
#define b r3
#define u r4
#define v r5
#define q r6
#define r r7
#define x r8
#define y r9
#define a_copy r10
#define b_copy r11

ECC_FUNCTION(ecc_poly_transform, 8)
    ECC_ENTER(8)
    stw r4, sp[1]; shl last, last, 3
    stw r5, sp[2]; add last, last, row
    stw r8, sp[5]; ldc x, 0
    stw r9, sp[6]; ldc y, 0
    stw r6, sp[3]; stw r7, sp[4]; stw r10, sp[7]
    ldw u, r2[0]; ldw v, r2[1]; ldw q, r2[2]; ldw r, r2[3]
    .align 4
.Lrow:
    ldw a, row[2]; mov a_copy, a
    ldw b, row[3]; mov b_copy, b
    crc32 a, x, u; crc32 b, a, v
    crc32 a_copy, y, q; crc32 b_copy, a_copy, r
    shl a, b, 16; stw a, row[0]
    shl a, b_copy, 16; stw a, row[1]
    shr x, b, 16; shr y, b_copy, 16
    add row, row, 8; eq a, row, last
    bf a, .Lrow
    shl x, x, 16; stw x, row[0]
    shl y, y, 16; stw y, row[1]
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp 8
ECC_END(ecc_poly_transform)

#endif
