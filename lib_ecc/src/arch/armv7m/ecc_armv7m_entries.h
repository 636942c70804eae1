/* The two entries to a field's kernels, ecc_FIELD_apply() and ecc_FIELD_run(), and the operations
 * that only move words. A generated file says ECC_ENTRIES, and then defines the other kernels.
 *
 * A kernel gets r, a and b in r0 to r2, and may overwrite every register. It has the frame below
 * .Ldigit to itself, and ends by going to .Lnext. The entries save the caller's registers just
 * once. */
#include "ecc_armv7m_asm.h"

// clang-format off
.macro ECC_KERNEL name
    .balign 4
.L\name:
.endm

/* Applies `what` to the first .Lwords of r4 to r11, with the offset of each one's word. */
.macro ECC_EACH_WORD what
    .set .Loffset, 0
    .irp register, r4, r5, r6, r7, r8, r9, r10, r11
    .if .Loffset < 4 * .Lwords
    \what \register, .Loffset
    .endif
    .set .Loffset, .Loffset + 4
    .endr
.endm

.macro ecc_load register, offset
    ldr \register, [r1, #\offset]
.endm

.macro ecc_store register, offset
    str \register, [r0, #\offset]
.endm

/* It becomes the word at r2 if r3 is all ones, and stays if r3 is 0. */
.macro ecc_take_if register, offset
    ldr ip, [r2, #\offset]
    eor ip, \register
    and ip, r3
    eor \register, ip
.endm

.macro ECC_ENTRIES field, words, scratch_bytes
    .set .Lwords, \words
    .set .Ldigit, \scratch_bytes /* its address */
    .set .Lstep, .Ldigit + 4
    .set .Lregisters, .Ldigit + 8
    .set .Lfirst_step, .Ldigit + 12
    .set .Lruns, .Ldigit + 16
    .set .Lframe, (.Lruns + 7) / 8 * 8 + 4 /* with the nine saved registers, a multiple of 8 */

/* One operation is one run of a list that has nothing left but its end. */
ECC_FUNCTION ecc_\field\()_apply
    push {r4-r11, lr}
    sub sp, #.Lframe
    adr r4, .Lno_steps
    movs r5, #1
    strd r2, r4, [sp, #.Ldigit]
    str r5, [sp, #.Lruns]
    b .Ldispatch
    .balign 4
.Lno_steps:
    .word ECC_OP_END

ECC_ENTRY ecc_\field\()_run
    push {r4-r11, lr}
    sub sp, #.Lframe
    strd r2, r0, [sp, #.Ldigit]
    strd r1, r0, [sp, #.Lregisters]
    str r3, [sp, #.Lruns]
ECC_KERNEL next
    ldr r4, [sp, #.Lstep]
    ldr r5, [sp, #.Lregisters]
    ldr r3, [r4], #4
    str r4, [sp, #.Lstep]
    ubfx r0, r3, #8, #8
    ubfx r1, r3, #16, #8
    lsrs r2, r3, #24
    uxtb r3, r3
    .irp register, r0, r1, r2
    .if .Lwords == 6
    add \register, \register, \register, lsl #1
    add \register, r5, \register, lsl #3
    .else
    add \register, r5, \register, lsl #5
    .endif
    .endr
.Ldispatch:
    tbh [pc, r3, lsl #1]
.Ltable:
    .irp name, ECC_ARMV7M_OPS
    .short (.L\name - .Ltable) / 2
    .endr

ECC_KERNEL end
    ldr r3, [sp, #.Lruns]
    ldr r2, [sp, #.Ldigit]
    ldr r0, [sp, #.Lfirst_step]
    subs r3, #1
    beq 1f
    adds r2, #1
    strd r2, r0, [sp, #.Ldigit]
    str r3, [sp, #.Lruns]
.Lnothing:
    b .Lnext
1:  add sp, #.Lframe
    pop {r4-r11, pc}

/* No list for one core has these. */
.Lscatter:
.Lreduce:
.Lunused:
    udf #0

ECC_KERNEL copy
    ECC_EACH_WORD ecc_load
.Lstore:
    ECC_EACH_WORD ecc_store
    b .Lnext

.Lselect_by_bit_2:
    movs r4, #29
    b 1f
.Lselect_by_bit_1:
    movs r4, #30
    b 1f
.Lselect:
    movs r4, #31
1:  ldr r3, [sp, #.Ldigit]
    ldrb r3, [r3]
    lsls r3, r4
    asrs r3, #31
    ECC_EACH_WORD ecc_load
    ECC_EACH_WORD ecc_take_if
    b .Lstore

/* It reads every entry, since the table may be in flash. lr counts the index down, and r1 the entries. */
ECC_KERNEL gather
    ldr r3, [sp, #.Ldigit]
    ECC_EACH_WORD ecc_load
    ldrb lr, [r3]
    lsr lr, #1
    mov r2, r1
    movs r1, #7
1:  adds r2, #4 * .Lwords
    sub lr, #1
    cmp lr, #1 /* which borrows only from 0 */
    sbc r3, r3, r3
    ECC_EACH_WORD ecc_take_if
    subs r1, #1
    bne 1b
    b .Lstore
.endm
