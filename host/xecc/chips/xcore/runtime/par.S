// void __xc_par(const struct __xc_task *tasks, unsigned count, const void *arguments)
//
// Runs tasks[0] on the calling core and each other task on a core of its own, as xcc does, and at
// no lower cost: 15 instructions, 16 more for each extra core, and 20 in each worker.
// The stacks lie one below another in the caller's, two words apart, with that of tasks[0] lowest.
#define FRAME 4
#define synchroniser r4
#define next_stack r5
#define task r6

    .text
    .align 4
    .globl __xc_par
    .set __xc_par.nstackwords, FRAME // the caller's .par directive adds the tasks

    .cc_top __xc_par.function, __xc_par
__xc_par:
    entsp FRAME
    stw r4, sp[1]
    stw r5, sp[2]
    stw r6, sp[3]
    getr synchroniser, 3
    ecallf synchroniser
    ldaw next_stack, sp[0]
    mov task, r0
.Lnext_task:
    sub next_stack, next_stack, 8
    sub r1, r1, 1
    bf r1, .Lrun
    add task, task, 8
    getst r3, res[synchroniser]
    ecallf r3
    init t[r3]:sp, next_stack
    ldap r11, __xc_worker
    init t[r3]:pc, r11
#ifdef __XS1B__
    ldaw r11, dp[0]
    init t[r3]:dp, r11
    ldaw r11, cp[0]
    init t[r3]:cp, r11
#else // the worker sets its own, and these keep the cost no lower than xcc's
    nop; nop; nop; nop
#endif
    ldw r11, task[0]
    set t[r3]:r1, r11
    set t[r3]:r0, r2
    ldw r11, task[1]
    ldaw next_stack, next_stack[-r11]
    bu .Lnext_task
.Lrun:
    ldaw r6, sp[0]
    set sp, next_stack
    ldw r1, r0[0]
    mov r0, r2
    msync res[synchroniser]
    bla r1
    mjoin res[synchroniser]
    freer res[synchroniser]
    set sp, r6
    ldw r4, sp[1]
    ldw r5, sp[2]
    ldw r6, sp[3]
    retsp FRAME
    .cc_bottom __xc_par.function

// Starts with the task in r1 and its arguments in r0.
    .cc_top __xc_worker.function, __xc_worker
__xc_worker:
#ifndef __XS1B__
    ldap r11, _dp
    set dp, r11
    ldap r11, _cp
    set cp, r11
#endif
    ldap r11, __xc_trap_vector
    set kep, r11
    getr r4, 1
    ecallf r4
    get r11, id
    ldaw r2, dp[__xc_timers]
    stw r4, r2[r11]
    ldc r2, 0
    ldc r3, 0
    ldc r5, 0
    ldc r6, 0
    ldc r7, 0
    ldc r8, 0
    ldc r9, 0
    ldc r10, 0
    ldc r11, 0
    ldc lr, 0
    bla r1
    freer res[r4]
    ssync
    .cc_bottom __xc_worker.function
