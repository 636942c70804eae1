/* What the xCORE list interpreter shares with each field's generated table of kernels. */
#ifndef ECC_INTERPRET_XCORE_H
#define ECC_INTERPRET_XCORE_H

#include "ecc_ops.h"
#include "ecc_script.h"

// clang-format off

/* The interpreter's frame. Words 8 to 14 are ENTRY_SAVED's. */
#define FRAME 16
#define AT_NEXT sp[1]      /* the address of the next step */
#define AT_HALF_BASE sp[2] /* half the address of the file of registers */
#define AT_STRIDE sp[3]    /* the bytes of an element */
#define AT_KERNELS sp[4]
#define AT_DIGIT sp[5]
#define AT_LINKS sp[6]

/* Defines ecc_FIELD_interpret() of ecc_interpret.h. The field's kernels follow it, by their
 * operations' numbers. It leaves the table in the frame and the stride in r11. */
#define BY_OP .JOIN(L, FIELD, _, by, _op)
#define INTERPRETER \
    ECC_FUNCTION(KERNEL(interpret), FRAME + ECC_KERNEL_STACK_WORDS) \
    ECC_ENTER(FRAME); ldaw r11, cp[BY_OP]; stw r11, AT_KERNELS; ldc r11, ELEMENT_BYTES; \
    bu ecc_interpret_steps; \
    OPEN_TABLE(KERNEL(interpret), BY_OP)
#define END_INTERPRETER CLOSE_TABLE(KERNEL(interpret))

/* A build with no tables has no list that reads one, and so does not link that kernel. */
#if ECC_USES_TABLES
#define IF_TABLES(kernel) kernel
#else
#define IF_TABLES(kernel) 0
#endif

// clang-format on

#endif
