/* xCORE's own list interpreter, for every field. ecc_interpret.h has the contract.
 *
 * A kernel overwrites every register, so between steps all that the interpreter knows is in its
 * frame. Each load or store shares its word with arithmetic, which avoids fetch no-ops on XS1. */
#include "ecc_interpret_xcore.h"

#if ECC_XCORE_ASSEMBLY && ECC_CONF_STUDY

#define word r4 /* the step's four bytes: op, r, a and b, from the lowest */
#define peer r5 /* 0, or 1 more than the core that the step waits for or signals */
#define half_base r6
#define stride r7
#define spare r8
#define link r9
#define kernels r10
#define kernel r11

/* Sets r0 to r3 to a kernel's arguments, and `kernel` to its address. lmul gives x * y + c + d, so
 * it gets half the address of the registers as both c and d. */
#define DECODE \
    TWO(ldw stride, AT_STRIDE; shr r0, word, 8); \
    TWO(ldw kernels, AT_KERNELS; zext r0, 8); \
    TWO(ldw r3, AT_DIGIT; shr r1, word, 16); \
    TWO(zext r1, 8; shr r2, word, 24); \
    zext word, ECC_PEER_SHIFT; ldw kernel, kernels[word]; \
    lmul spare, r0, r0, stride, half_base, half_base; \
    lmul spare, r1, r1, stride, half_base, half_base; \
    lmul spare, r2, r2, stride, half_base, half_base

/* ecc_FIELD_interpret() comes here with its four arguments, its frame made, and the stride in r11. */
ECC_FUNCTION(ecc_interpret_steps, 0)
    ENTRY_SAVED(stw)
    TWO(stw r0, AT_NEXT; shr r1, r1, 1)
    stw r1, AT_HALF_BASE
    stw r2, AT_DIGIT
    stw r3, AT_LINKS
    stw r11, AT_STRIDE
    bu .Lnext

    .align 4
.Lwithout_peer:
    DECODE
    bla kernel
.Lnext:
    ldw spare, AT_NEXT
    ldw word, spare[0]
    add spare, spare, 4
    TWO(stw spare, AT_NEXT; shr peer, word, ECC_PEER_SHIFT)
    TWO(ldw half_base, AT_HALF_BASE; zext peer, 8 - ECC_PEER_SHIFT)
    bf peer, .Lwithout_peer

    TWO(ldw link, AT_LINKS; sub peer, peer, 1)
    TWO(ldw link, link[peer]; mov r0, word)
    TWO(zext r0, ECC_PEER_SHIFT; ldc r1, ECC_OP_SIGNAL)
    eq r1, r0, r1
    bf r1, .Lwait
    outct res[link], 1
    bu .Lnext
.Lwait:
    eq r1, r0, ECC_OP_NOTHING
    bt r1, .Lonly_wait
    DECODE /* before the wait, while this core has nothing better to do */
    chkct res[link], 1
    bla kernel
    bu .Lnext
.Lonly_wait:
    chkct res[link], 1
    bu .Lnext
ECC_END(ecc_interpret_steps)

/* The tables name the next three as if they were kernels. This one returns from the interpreter. */
ECC_FUNCTION(ecc_interpret_stop, 0)
    ldw r0, AT_NEXT
    sub r0, r0, 4
    ENTRY_SAVED(ldw)
    retsp FRAME
ECC_END(ecc_interpret_stop)

/* The field's kernel selects by bit 0 of the digit, so these move the wanted bit there. */
#define SELECT_BY_BIT(place) \
    ECC_FUNCTION(ecc_interpret_select_by_bit_##place, 0) \
    TWO(ldw kernel, kernels[ECC_OP_SELECT]; shr r3, r3, place); \
    bau kernel; \
    ECC_END(ecc_interpret_select_by_bit_##place)

SELECT_BY_BIT(1)
SELECT_BY_BIT(2)

#endif
