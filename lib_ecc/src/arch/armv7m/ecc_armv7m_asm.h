/* Macros for this port's assembly, which clang and the GNU assembler both take. */
// clang-format off
    .syntax unified
    .thumb

/* Each has a section, so that the linker can drop it. */
.macro ECC_FUNCTION name
    .section .text.\name, "ax", %progbits
    .balign 4
    ECC_ENTRY \name
.endm

.macro ECC_ENTRY name
    .global \name
    .type \name, %function
\name:
.endm
