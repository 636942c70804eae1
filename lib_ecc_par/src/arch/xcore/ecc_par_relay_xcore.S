/* ecc_par_relay_offer() as a kernel for scripts, with the relay in r0 and the point in r1. It copies
 * pairs of words, so it may read one word past the point. */
#include "ecc_asm_dual.h"

#if ECC_XCORE_ASSEMBLY

/* The words of an ecc_par_relay. */
#define NEXT r0[0]
#define GIVER r0[1]
#define GIVEN r0[2]
#define RING r0[3]
#define PAIRS r0[4]

#define RING_BITS 3 /* of ECC_PAR_RING_POINTS */

#define point r1
#define link r4
#define left r5
#define to r6

ECC_FUNCTION(ecc_par_hand_over, 0)
    TWO(ldw r2, NEXT; ldc r3, 0)
    TWO(ld8u r3, r2[r3]; add r2, r2, 1)
    stw r2, NEXT
    bt r3, .Lwanted
    retsp 0
.Lwanted:
    ldw r2, GIVEN
    TWO(ldw link, GIVER; add r3, r2, 1)
    TWO(stw r3, GIVEN; shr r7, r2, RING_BITS)
    TWO(ldw left, PAIRS; zext r2, RING_BITS)
    mul r2, r2, left
    TWO(ldw to, RING; shl r2, r2, 3)
    TWO(add to, to, r2; bf r7, .Lhas_room)
    chkct res[link], 1
.Lhas_room:
#if ECC_DUAL_ISSUE
    sub left, left, 1
.Lcopy:
    ldd r3, r2, point[left]
    std r3, r2, to[left]
    { sub left, left, 1 ; bt left, .Lcopy }
#else
.Lcopy:
    ldw r2, point[0]; ldw r3, point[1]; add point, point, 8; stw r2, to[0]
    sub left, left, 1; stw r3, to[1]; add to, to, 8; bt left, .Lcopy
#endif
    outct res[link], 1
    retsp 0
ECC_END(ecc_par_hand_over)

#endif
