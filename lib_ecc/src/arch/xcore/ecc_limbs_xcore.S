/* ecc_limbs_transform() and ecc_limbs_transform_mod(). ecc_arch.h has the contracts. */
#include "ecc_asm_dual.h"

#if ECC_XCORE

#define row r0 /* the one below that being read */
#define a r1
#define b r2
#define thirty r3
#define u r4
#define v r5
#define q r6
#define r r7
#define x_high r8
#define x_low r9
#define y_high r10
#define y_low r11

#define FRAME 12
#define LAST_ROW sp[8]
#define X_MULTIPLE sp[9]
#define Y_MULTIPLE sp[10]

#define BEGIN \
    ECC_FOR_SAVED_REGISTERS(stw); \
    ldc r3, 12; mul r1, r1, r3; add r1, r1, row; stw r1, LAST_ROW; \
    ldw u, r2[0]; ldc x_high, 0; ldw v, r2[1]; ldc x_low, 0; \
    ldw q, r2[2]; ldc y_high, 0; ldw r, r2[3]; ldc y_low, 0; \
    ldc thirty, 30

#define ADD_PRODUCTS \
    maccs x_high, x_low, u, a; maccs x_high, x_low, v, b; \
    maccs y_high, y_low, q, a; maccs y_high, y_low, r, b

#define KEEP_MULTIPLES ldw r11, r3[0]; stw r11, X_MULTIPLE; ldw r3, r3[1]; stw r3, Y_MULTIPLE
#define LEAVE stw x_low, row[0]; stw y_low, row[1]; ECC_FOR_SAVED_REGISTERS(ldw); retsp FRAME

#if ECC_DUAL_ISSUE

/* Both sums lose their low 30 bits, which are in a and b. */
#define SHIFT_OUT \
    lextract x_low, x_high, x_low, thirty, 32; ashr x_high, x_high, thirty; \
    lextract y_low, y_high, y_low, thirty, 32; ashr y_high, y_high, thirty

ECC_FUNCTION(ecc_limbs_transform, FRAME)
    ECC_ENTER(FRAME)
    BEGIN
.Lplain:
    ldw a, row[3]
    ldw b, row[4]
    ADD_PRODUCTS
    { mov a, x_low ; mov b, y_low }
    SHIFT_OUT
    { zext a, thirty ; zext b, thirty }
    { ldc b, 12 ; stw b, row[1] }
    { add row, row, b ; stw a, row[0] }
    ldw b, LAST_ROW
    eq b, b, row
    bf b, .Lplain
    LEAVE
ECC_END(ecc_limbs_transform)

ECC_FUNCTION(ecc_limbs_transform_mod, FRAME)
    ECC_ENTER(FRAME)
    KEEP_MULTIPLES
    BEGIN
.Lmodular:
    ldw a, row[3]
    ldw b, row[4]
    ADD_PRODUCTS
    ldw a, row[5]
    ldw b, X_MULTIPLE
    maccs x_high, x_low, a, b
    ldw b, Y_MULTIPLE
    maccs y_high, y_low, a, b
    { mov a, x_low ; mov b, y_low }
    SHIFT_OUT
    { zext a, thirty ; zext b, thirty }
    { ldc b, 12 ; stw b, row[1] }
    { add row, row, b ; stw a, row[0] }
    ldw b, LAST_ROW
    eq b, b, row
    bf b, .Lmodular
    LEAVE
ECC_END(ecc_limbs_transform_mod)

#else

/* Stores the low 30 bits of a sum, and shifts them out. */
#define SHIFT_OUT(high, low, word) \
    shr a, low, thirty; zext low, thirty; stw low, row[word]; shl low, high, 2; \
    ashr high, high, thirty

#define NEXT_ROW(loop) \
    SHIFT_OUT(x_high, x_low, 0); ldw b, LAST_ROW; or x_low, x_low, a; \
    SHIFT_OUT(y_high, y_low, 1); ldaw row, row[3]; or y_low, y_low, a; \
    eq b, b, row; bf b, loop; \
    LEAVE

ECC_FUNCTION(ecc_limbs_transform, FRAME)
    ECC_ENTER(FRAME)
    BEGIN
    .align 4
.Lplain:
    ldw a, row[3]
    ldw b, row[4]
    ADD_PRODUCTS
    NEXT_ROW(.Lplain)
ECC_END(ecc_limbs_transform)

ECC_FUNCTION(ecc_limbs_transform_mod, FRAME)
    ECC_ENTER(FRAME)
    KEEP_MULTIPLES
    BEGIN
    .align 4
.Lmodular:
    ldw a, row[3]
    ldw b, row[4]
    ADD_PRODUCTS
    ldw a, row[5]
    ldw b, X_MULTIPLE
    maccs x_high, x_low, a, b
    ldw b, Y_MULTIPLE
    ldc thirty, 30 /* keeps the next instruction aligned */
    maccs y_high, y_low, a, b
    NEXT_ROW(.Lmodular)
ECC_END(ecc_limbs_transform_mod)

#endif
#endif
