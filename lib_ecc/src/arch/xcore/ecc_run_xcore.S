/* Runs a script (ecc_script.h) on one core. */
#include "ecc_script.h"

#if ECC_XCORE_ASSEMBLY

#define FRAME FRAME_WORDS(ECC_POINTERS)

/* void ecc_run_script(const ecc_program *, ecc_word *registers, const uint8_t *digits, unsigned runs)
 *
 * The script leaves through ecc_run_end. Its kernels are all that it calls. */
ECC_FUNCTION(ecc_run_script, FRAME + ECC_KERNEL_STACK_WORDS)
    ECC_ENTER(FRAME)
    stw r2, FRAME_DIGITS
    stw r3, FRAME_RUNS
    bau r0
ECC_END(ecc_run_script)

/* Saves the caller's registers, and makes 4 * r3 pointers, from r1 upward and r2 bytes apart. */
ECC_FUNCTION(ecc_run_begin, 0)
    FRAME_SAVED(stw)
    ldaw r0, FRAME_POINTER(0)
.Lfour:
    TWO(stw r1, r0[0]; add r1, r1, r2)
    TWO(stw r1, r0[1]; add r1, r1, r2)
    TWO(stw r1, r0[2]; add r1, r1, r2)
    TWO(stw r1, r0[3]; add r1, r1, r2)
    ldaw r0, r0[4]
    sub r3, r3, 1; bt r3, .Lfour
    retsp 0
ECC_END(ecc_run_begin)

ECC_FUNCTION(ecc_run_end, 0)
    FRAME_SAVED(ldw)
    retsp FRAME
ECC_END(ecc_run_end)

#endif
