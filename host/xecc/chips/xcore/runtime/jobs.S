// void __jobs_run(const struct __job *jobs, unsigned count), for <xcore/parallel.h>
//
// The caller runs jobs[0], and each other job gets a core, with a stack cut from the caller's.
// Unlike XC's par, it gives those cores no timer. The stacks lie as in par.S, whose frame this has.
#include "entry.h"

#define FRAME 4
#define synchroniser r4
#define next_stack r5
#define job r6

    .set __jobs_run.nstackwords, FRAME // the caller's .par directive adds the jobs

FUNCTION(__jobs_run)
    entsp FRAME
    stw r4, sp[1]
    stw r5, sp[2]
    stw r6, sp[3]
    getr synchroniser, 3
    ecallf synchroniser
    ldaw next_stack, sp[0]
    mov job, r0
.Lnext_job:
    sub next_stack, next_stack, 8
    sub r1, r1, 1
    bf r1, .Lrun
    ldaw job, job[3]
    getst r3, res[synchroniser]
    ecallf r3
    init t[r3]:sp, next_stack
    ldap r11, __jobs_worker
    init t[r3]:pc, r11
    set t[r3]:r0, job
    ldw r11, job[1]
    ldaw next_stack, next_stack[-r11]
    bu .Lnext_job
.Lrun:
    ldaw r6, sp[0]
    set sp, next_stack
    ldw r1, r0[0]
    ldw r0, r0[2]
    msync res[synchroniser]
    bla r1
    mjoin res[synchroniser]
    freer res[synchroniser]
    set sp, r6
    ldw r4, sp[1]
    ldw r5, sp[2]
    ldw r6, sp[3]
    retsp FRAME
END(__jobs_run)

FUNCTION(__jobs_worker)
    ldap r11, _dp
    set dp, r11
    ldap r11, _cp
    set cp, r11
    get r11, id
    ldaw r2, dp[__xc_timers]
    ldc r3, 0
    stw r3, r2[r11]
    ldw r1, r0[0]
    ldw r0, r0[2]
    bla r1
    ssync
END(__jobs_worker)
