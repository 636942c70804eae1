/* The parts of SHA-512, of ecc_par_sha_parts.h: loops round the generated steps, which overwrite
 * every register. codegen/xcore/kernels/sha512.py describes those. */
#include "ecc_asm_dual.h"

#if ECC_XCORE_ASSEMBLY && (ECC_CONF_SHA384 || ECC_CONF_SHA512)

#define ROW_BYTES 16
#define FRAME 14
#define PLACE sp[8]
#define LEFT sp[9]
#define OUT sp[10] /* the link that it signals */
#define IN sp[11]
#define WORDS sp[12]
#define CONSTANTS sp[13]

#define PART(name, step) \
    ECC_FUNCTION(name, FRAME + step.nstackwords) ECC_ENTER(FRAME); ECC_FOR_SAVED_REGISTERS(stw)

/* Runs for r3 pairs of rows, from r0 up, and signals after each. */
#define FOR_PAIRS(label) \
label: \
    TWO(sub r3, r3, 1; ldc r4, 2 * ROW_BYTES); TWO(stw r3, LEFT; add r5, r0, r4); stw r5, PLACE
#define NEXT_PAIR(label) \
    ldw r1, OUT; TWO(ldw r3, LEFT; outct res[r1], 1); ldw r0, PLACE; bt r3, label; \
    ECC_FOR_SAVED_REGISTERS(ldw); retsp FRAME

#define EXTEND \
    ldc r1, 9 * ROW_BYTES; ldc r2, 14 * ROW_BYTES; TWO(add r1, r1, r0; add r2, r2, r0); \
    bl ecc_sha512_extend

PART(ecc_par_sha512_schedule, ecc_sha512_extend)
    TWO(stw r1, OUT; ldc r3, 32)
    FOR_PAIRS(.Lschedule)
    EXTEND
    TWO(ldw r0, PLACE; ldc r1, ROW_BYTES)
    sub r0, r0, r1
    EXTEND
    NEXT_PAIR(.Lschedule)
ECC_END(ecc_par_sha512_schedule)

PART(ecc_par_sha512_a_to_d, ecc_par_sha512_two_a)
    TWO(stw r1, OUT; ldc r3, 40)
    FOR_PAIRS(.La_to_d)
    chkct res[r1], 1
    bl ecc_par_sha512_two_a
    NEXT_PAIR(.La_to_d)
ECC_END(ecc_par_sha512_a_to_d)

PART(ecc_par_sha512_e_to_h, ecc_par_sha512_two_e)
    stw r1, WORDS
    stw r2, CONSTANTS
    ldw r2, r3[0]; stw r2, IN
    ldw r1, r3[1]
    TWO(stw r1, OUT; ldc r3, 40)
    FOR_PAIRS(.Le_to_h)
    TWO(ldw r3, IN; chkct res[r1], 1)
    TWO(ldw r1, WORDS; chkct res[r3], 1)
    TWO(ldw r2, CONSTANTS; add r5, r1, r4)
    TWO(stw r5, WORDS; ldc r4, 16)
    add r5, r2, r4
    stw r5, CONSTANTS
    bl ecc_par_sha512_two_e
    NEXT_PAIR(.Le_to_h)
ECC_END(ecc_par_sha512_e_to_h)

#endif
