/* <string.h>, and the names by which clang calls parts of it. */
    .syntax unified

.macro function name, aliases:vararg
    .section .text.\name, "ax", %progbits
    .irp symbol, \name, \aliases
    .ifnb \symbol
    .weak \symbol
    .type \symbol, %function
\symbol:
    .endif
    .endr
.endm

function memcpy, __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memcpy8
    mov ip, r0
    orr r3, r0, r1
    lsls r3, r3, #30
    bne 3f
    b 2f
1:  ldr r3, [r1], #4
    str r3, [ip], #4
2:  subs r2, #4
    bhs 1b
    adds r2, #4
3:  cbz r2, 5f
4:  ldrb r3, [r1], #1
    strb r3, [ip], #1
    subs r2, #1
    bne 4b
5:  bx lr

function memmove, __aeabi_memmove, __aeabi_memmove4, __aeabi_memmove8
    subs r3, r0, r1
    cmp r3, r2
    bhs.w memcpy /* which copies upwards */
1:  subs r2, #1
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    bne 1b
    bx lr

/* Arm's own forms take the size before the value. */
function __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8
    movs r2, #0
    b.w __aeabi_memset

function __aeabi_memset, __aeabi_memset4, __aeabi_memset8
    mov r3, r1
    mov r1, r2
    mov r2, r3
    b.w memset

function memset
    mov ip, r0
    lsls r3, r0, #30
    bne 3f
    bfi r1, r1, #8, #8
    bfi r1, r1, #16, #16
    b 2f
1:  str r1, [ip], #4
2:  subs r2, #4
    bhs 1b
    adds r2, #4
3:  cbz r2, 5f
4:  strb r1, [ip], #1
    subs r2, #1
    bne 4b
5:  bx lr

function memcmp
    mov ip, r0
    movs r0, #0
1:  cbz r2, 2f
    subs r2, #1
    ldrb r0, [ip], #1
    ldrb r3, [r1], #1
    subs r0, r0, r3
    beq 1b
2:  bx lr

function strlen
    mov r1, r0
1:  ldrb r2, [r0], #1
    cmp r2, #0
    bne 1b
    subs r0, r0, r1
    subs r0, #1
    bx lr
