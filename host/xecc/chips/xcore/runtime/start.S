// Start-up, and the two addresses at which a simulator or debugger takes over.
// The image holds its zeroed data, so there is no bss to clear.
    .text
    .align 4
    .globl _start, _DoSyscall, _DoException, __xc_trap_vector, __xc_timers, __enter_main
    .set __enter_main, main // unless the linker has constructors to call first

    .cc_top _start.function, _start
_start:
    ldap r11, _stack_top
    set sp, r11
    ldap r11, _cp
    set cp, r11
    ldap r11, _dp
    set dp, r11
    ldap r11, __xc_trap_vector
    set kep, r11
    getr r0, 1
    stw r0, dp[__xc_timers]
    ldc r0, 1 // argc
    ldaw r1, dp[.Largv]
    bl __enter_main
    bl exit
    .cc_bottom _start.function

// r0 selects the call and takes its result; r1 to r3 are the arguments.
    .cc_top _DoSyscall.function, _DoSyscall
_DoSyscall:
    retsp 0
    .cc_bottom _DoSyscall.function

    .cc_top __xc_trap_vector.function, __xc_trap_vector
    .align 128
__xc_trap_vector:
_DoException:
    bu _DoException
    .cc_bottom __xc_trap_vector.function

    .section .dp.data, "awd", @progbits
    .align 4
.Largv: // the program has no name, so the null pointer that ends the list is the empty string too
    .word .Largv + 4, 0

    .section .dp.bss, "awd", @nobits
    .align 4
__xc_timers:
    .space 32
