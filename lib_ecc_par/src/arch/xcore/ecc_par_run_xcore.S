/* The ways from C into a team's scripts, and into the kernels that share columns. */
#include "ecc_par_script.h"

#if ECC_XCORE_ASSEMBLY

#define FRAME FRAME_WORDS(ECC_PAR_POINTERS)
#define COPY_LINK(peer) ldw r11, r1[MEMBER_LINKS + peer]; stw r11, FRAME_LINK(peer)

/* void ecc_par_run_script(ecc_par_script, const ecc_par_member *, const uint8_t *digits,
 *                         unsigned runs), which is ecc_run_script() with links. */
ECC_FUNCTION(ecc_par_run_script, FRAME + ECC_PAR_KERNEL_STACK_WORDS)
    ECC_ENTER(FRAME)
    stw r1, FRAME_MEMBER
    stw r2, FRAME_DIGITS
    stw r3, FRAME_RUNS
    COPY_LINK(0)
#if ECC_PAR_TEAM_CORES > 1
    COPY_LINK(1)
#endif
#if ECC_PAR_TEAM_CORES > 2
    COPY_LINK(2)
#endif
#if ECC_PAR_TEAM_CORES > 3
    COPY_LINK(3)
#endif
#if ECC_PAR_TEAM_CORES > 4
    COPY_LINK(4)
#endif
    ldw r1, r1[MEMBER_REGISTERS]
    bau r0
ECC_END(ecc_par_run_script)

ECC_FUNCTION(ecc_par_run_end, 0)
    FRAME_SAVED(ldw)
    retsp FRAME
ECC_END(ecc_par_run_end)

/* void ecc_par_call(ecc_word *r, const ecc_word *a, const ecc_word *b, const ecc_par_member *,
 *                   const void *kernel) */
ECC_FUNCTION(ecc_par_call, 8 + ECC_PAR_KERNEL_STACK_WORDS)
    ECC_ENTER(8)
    ECC_FOR_SAVED_REGISTERS(stw)
    ldw r11, sp[9]
    bla r11
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp 8
ECC_END(ecc_par_call)

/* void ecc_par_call_for_lead(), with the same arguments. It calls the kernel after the lead's signal,
 * and then signals the lead. */
ECC_FUNCTION(ecc_par_call_for_lead, 10 + ECC_PAR_KERNEL_STACK_WORDS)
    ECC_ENTER(10)
    ECC_FOR_SAVED_REGISTERS(stw)
    ldw r3, r3[MEMBER_LINKS]
    stw r3, sp[8]
    ldw r11, sp[11]
    chkct res[r3], 1
    bla r11
    ldw r3, sp[8]
    outct res[r3], 1
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp 10
ECC_END(ecc_par_call_for_lead)

#endif
