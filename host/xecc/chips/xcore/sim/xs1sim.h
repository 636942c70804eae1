/* The simulator's interface. engine.py declares it again, and the build compares the two. */
#ifndef XS1SIM_H
#define XS1SIM_H

#include <stdint.h>

typedef struct xs1_tile xs1_tile;

/* Latencies in cycles that no public source confirms (docs/simulator.md), and other settings. */
typedef struct {
    uint32_t barrier_wake;   /* last arrival at a barrier -> the threads can issue */
    uint32_t resource_wake;  /* send, receive, lock release or start -> the waiter can issue */
    uint32_t token_flight;   /* send -> the token can be read */
    uint32_t divide;         /* how long a divide holds the divider */
    uint32_t channel_tokens; /* room in a channel end */
    uint32_t link_flight;    /* send -> the token can be read on another tile */
    uint32_t noop_lines;     /* the lines of code that a fetch no-op brings, where two would fit */
    uint32_t tile_id;
    uint32_t cycles_per_tick;
    uint32_t stall_seed;   /* not 0: hold threads up at random */
    uint32_t stall_cycles; /* the longest such stall */
    uint32_t profile;      /* count slots by thread and address */
    uint32_t track_secrets;
    uint32_t interrupt_words; /* see assume_interrupt() in secrets.c */
    uint32_t checks_sp;       /* a call traps unless sp is a multiple of 8 */
    uint32_t ring_seed;
    uint32_t ring_bias;     /* the percentage of the oscillator's runs that give one same count */
    uint32_t ring_is_stuck; /* it does not count at all */
} xs1_settings;

typedef enum {
    XS1_RUNNING,
    XS1_WATCH,       /* a thread is about to execute a watched address */
    XS1_CYCLE_LIMIT, /* the run can go on */
    XS1_SECRET_USE,  /* detail is an xs1_secret_use; the run can go on */
    XS1_TRAP,        /* detail is an xs1_trap */
    XS1_DEADLOCK,
    XS1_STACK_OVERRUN
} xs1_reason;

/* The chip's exception types, and from 16 up the simulator's own. */
typedef enum {
    XS1_ILLEGAL_PC = 2,
    XS1_ILLEGAL_INSTRUCTION = 3,
    XS1_ILLEGAL_RESOURCE = 4,
    XS1_LOAD_STORE = 5,
    XS1_ARITHMETIC = 7,
    XS1_ECALL = 8,
    XS1_KCALL = 15,
    XS1_NOT_SIMULATED = 16,
    XS1_RESOURCE_NOT_SIMULATED = 17,
    XS1_MISALIGNED_SP = 18
} xs1_trap;

typedef enum { XS1_SECRET_BRANCH, XS1_SECRET_ADDRESS, XS1_SECRET_DIVIDE } xs1_secret_use;

typedef enum {
    XS1_FREE,
    XS1_ACTIVE,
    XS1_AT_BARRIER,
    XS1_ON_CHANNEL,
    XS1_ON_LOCK,
    XS1_ON_EVENT,
    XS1_ON_LINK
} xs1_state;

typedef struct {
    uint32_t reason, thread, detail, datum, tile_id;
} xs1_stop;

enum { XS1_CALLS_KEPT = 64 };

/* The part of a thread that the host may read and change. */
typedef struct {
    uint32_t r[18]; /* r0-r11, cp, dp, sp, lr, and two of the simulator's own */
    uint32_t pc;
    uint32_t state;
    uint32_t is_dual;     /* the issue mode */
    uint32_t stack_limit; /* the lowest sp allowed */
    uint32_t lowest_sp;
    uint32_t secret; /* bit n: register n depends on a secret */
    /* When profiling: the slots on the longest chain, through all threads, that ends here. */
    uint64_t depth;
    uint64_t slots;      /* all that this core has issued, whichever tasks it ran */
    uint32_t lacking;    /* the type of resource that its last request did not get, or 0 */
    uint32_t started_at; /* the call in which another thread started it, or 0 */
    /* The return addresses of its unfinished calls. Call n is at n % XS1_CALLS_KEPT. */
    uint32_t call_count;
    uint32_t calls[XS1_CALLS_KEPT];
} xs1_registers;

typedef struct {
    uint64_t instructions, fetch_noops, waiting_cycles;
    uint64_t queued_cycles; /* in which the thread was ready, but others had the slots */
} xs1_count;

/* Who ended a wait: a thread's number plus 1, and plus this if it is on the other tile. */
enum { XS1_NOBODY = 0, XS1_OTHER_TILE = 16 };

typedef struct {
    uint64_t cycle;
    uint32_t pc;
    uint8_t thread, woken_by, is_fetch_noop, is_dual;
} xs1_slot;

/* What one slot wrote. It is apart from xs1_slot, in which nothing may depend on the data. */
typedef struct {
    uint32_t registers;                 /* bit n: it wrote register n */
    uint32_t values[4];                 /* of those registers, from the lowest number up */
    uint32_t address, bytes, stored[2]; /* its store, if `bytes` is not 0; the low word first */
} xs1_writes;

/* Thread 0 starts at the base of RAM in cycle 1. Returns NULL if memory is short. */
xs1_tile *xs1_new(const xs1_settings *settings);
void xs1_delete(xs1_tile *tile);

/* From now on running either runs both. */
void xs1_join(xs1_tile *first, xs1_tile *second);

/* Allocates channel end 0 of a joined tile, with the other's as its destination. */
void xs1_connect_first_end(xs1_tile *tile);

/* Changes the setting `interrupt_words`. */
void xs1_assume_interrupts(xs1_tile *tile, uint32_t words);

/* Ends a thread from outside. */
void xs1_retire(xs1_tile *tile, uint32_t thread);

/* Runs until something needs the host, or the next slot would come after `last_cycle`. */
const xs1_stop *xs1_run(xs1_tile *tile, uint64_t last_cycle);

void xs1_write(xs1_tile *tile, uint32_t address, const uint8_t *data, uint32_t length);
void xs1_watch(xs1_tile *tile, uint32_t address);
/* Records each slot in `slots`, and in `writes` unless that is NULL, until they are full. Returns
 * how many the previous buffers received. */
uint32_t xs1_trace(xs1_tile *tile, xs1_slot *slots, xs1_writes *writes, uint32_t capacity);

/* Adds to the profile all that the paused threads have waited up to that cycle. */
void xs1_count_waits(xs1_tile *tile, uint64_t cycle);

uint64_t xs1_cycle(const xs1_tile *tile);
uint32_t xs1_secret_tokens(const xs1_tile *tile);
uint32_t xs1_ring_was_read(const xs1_tile *tile);
uint8_t *xs1_ram(xs1_tile *tile);
uint8_t *xs1_secret_bytes(xs1_tile *tile); /* a flag for each byte of RAM */
xs1_registers *xs1_thread(xs1_tile *tile, uint32_t thread);
xs1_count *xs1_profile(xs1_tile *tile, uint32_t thread); /* an entry for each halfword of RAM */

#endif
