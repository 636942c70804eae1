/* Stand-in for lib_xcore's header: functions side by side, each on a core of its own.
 *
 * DECLARE_JOB(f, (types)) declares void f(types). PAR_JOBS(PJOB(f, (arguments)), ...) runs the
 * first on the calling core, and ends when all have. PAR_FUNCS(PFUNC(f, pointer), ...) is the same
 * for functions that take one void pointer. */
#ifndef XCORE_PARALLEL_H
#define XCORE_PARALLEL_H

#include "each.h"
#include "resource.h"

struct __job {
    void (*run)(void *arguments);
    unsigned stack_words;
    void *arguments;
};

void __jobs_run(const struct __job *jobs, unsigned count);

/* __XCORE_UNLESS_VOID(types)(text) is the text, unless the list is (void) or empty. A first type
 * such as `void *` ends in another token, and so does not call the probe. */
#define __XCORE_PROBE_void() ~, __XCORE_DROP
#define __XCORE_PROBE_() ~, __XCORE_DROP
#define __XCORE_DROP(...)
#define __XCORE_FIRST(first, ...) first
#define __XCORE_SECOND(first, second, ...) second
#define __XCORE_PICK(...) __XCORE_SECOND(__VA_ARGS__, __XCORE_OPEN, ~)
#define __XCORE_PROBED(first) __XCORE_PICK(__XCORE_JOIN(__XCORE_PROBE_, first)())
#define __XCORE_UNLESS_VOID(...) __XCORE_PROBED(__XCORE_FIRST(__VA_ARGS__, ~))

/* After a comma an array has become a pointer, as a parameter's does. */
#define __JOB_MEMBER(n, type) __typeof__(((void)0, *(__typeof__(type) *)0)) __##n;
#define __JOB_PASSED(n, type) __given->__##n __XCORE_JOIN(__JOB_COMMA_, n)
#define __JOB_COMMA_1
#define __JOB_COMMA_2 ,
#define __JOB_COMMA_3 ,
#define __JOB_COMMA_4 ,
#define __JOB_COMMA_5 ,
#define __JOB_COMMA_6 ,
#define __JOB_COMMA_7 ,
#define __JOB_COMMA_8 ,
#define __JOB_COMMA_9 ,
#define __JOB_COMMA_10 ,
#define __JOB_COMMA_11 ,
#define __JOB_COMMA_12 ,
#define __JOB_COMMA_13 ,
#define __JOB_COMMA_14 ,
#define __JOB_COMMA_15 ,
#define __JOB_COMMA_16 ,

#define DECLARE_JOB(name, types)                                                                   \
    void name types;                                                                               \
    struct __job_##name {                                                                          \
        char __unused;                                                                             \
        __XCORE_UNLESS_VOID types(__XCORE_EACH(__JOB_MEMBER, __XCORE_OPEN types))                  \
    };                                                                                             \
    static inline __attribute__((unused)) void __job_##name(void *__arguments) {                   \
        struct __job_##name *__given __attribute__((unused)) = __arguments;                        \
        name(__XCORE_UNLESS_VOID types(__XCORE_EACH(__JOB_PASSED, __XCORE_OPEN types)));           \
    }                                                                                              \
    void name types

/* A job is (its function, its argument). */
#define PJOB(name, arguments) (__job_##name, (&(struct __job_##name){0, __XCORE_OPEN arguments}))
#define PFUNC(name, argument) (name, (argument))

#define __JOB_ENTRY_OF(run, argument)                                                              \
    {run, __extension__({                                                                          \
         unsigned __words;                                                                         \
         __asm__("ldc %0, " #run ".nstackwords" : "=r"(__words));                                  \
         __words;                                                                                  \
     }),                                                                                           \
     argument},
#define __JOB_ENTRY(n, job) __JOB_ENTRY_OF job
#define __JOB_NAME_OF(run, ...) "," #run
#define __JOB_NAME(n, job) __JOB_NAME_OF job

#define PAR_JOBS(...)                                                                              \
    do {                                                                                           \
        const struct __job __jobs[] = {__XCORE_EACH(__JOB_ENTRY, __VA_ARGS__)};                    \
        __asm__ volatile(".par 0" __XCORE_EACH(__JOB_NAME, __VA_ARGS__));                          \
        __jobs_run(__jobs, __XCORE_COUNT(__VA_ARGS__));                                            \
    } while (0)
#define PAR_FUNCS PAR_JOBS

#endif
