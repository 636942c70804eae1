/* The state of a tile, shared by the simulator's own files. */
#ifndef XS1_TILE_H
#define XS1_TILE_H

#include "decode.h"
#include "xs1sim.h"

/* engine.py defines RAM_BASE, RAM_BYTES, PIPELINE_DEPTH, THREADS, CHANNEL_ENDS, LINE_BYTES,
 * HAS_DUAL_ISSUE and HAS_CLS for the chip. */
enum { TIMERS = 10, SYNCHRONISERS = 7, LOCKS = 4, MAX_TOKENS = 64 };
enum { LINKS = 4 }; /* from a tile to the switch: each open route to another tile holds one */
enum { ISSUE_MODES = 1 + HAS_DUAL_ISSUE };

#define NEVER UINT64_MAX

/* The low byte of a resource id; the next byte is its index. */
enum { RES_PORT, RES_TIMER, RES_CHANNEL_END, RES_SYNCHRONISER, RES_THREAD, RES_LOCK, RES_CLOCK };
enum { RES_SWITCH = 12 };

typedef struct synchroniser synchroniser;

typedef struct {
    xs1_registers regs;
    uint32_t buffered; /* bytes of code held from the pc onwards */
    uint64_t ready_at; /* the first cycle in which it may issue */
    uint8_t id;
    uint8_t is_new;      /* allocated, and not yet started */
    uint8_t interrupted; /* the host has been told about the instruction at the pc */
    uint8_t is_waiting;  /* its last slot ended in a wait, which began at waiting_since */
    uint8_t takes_events, awaits_event;
    uint32_t event_datum;
    uint8_t woken_by; /* as in xs1_slot, for its next slot */
    uint64_t waiting_since;
    uint64_t
        due_at; /* when profiling: the earliest cycle for its next slot, or 0 before its first */
    uint32_t waiting_pc;
    uint32_t awaited; /* the resource id that it is paused on */
    synchroniser *master;
} thread;

struct synchroniser {
    int in_use, joining;
    thread *waiting_master;
};

typedef struct {
    uint64_t readable_at, wakes_at, depth; /* the second is for a reader that had to wait */
    uint8_t value, is_control, is_secret;
    uint8_t sender; /* as the reader's woken_by */
} token;

/* What a channel end or a timer does when it is ready. */
typedef struct {
    thread *taker; /* the thread that has enabled the event, if one has */
    uint32_t vector, datum, has_datum;
} event;

typedef struct channel_end {
    int in_use;
    event event;
    uint32_t destination;
    struct channel_end *sender; /* whose route to this end is open */
    token tokens[MAX_TOKENS];
    unsigned first, count;
} channel_end;

typedef struct {
    int in_use, waits;
    uint32_t deadline;
    event event;
} timer;

typedef struct {
    int in_use;
    thread *holder;
} lock;

typedef struct {
    uint64_t started_at;
    uint32_t is_running, runs, count, was_read;
} ring_oscillator;

struct xs1_tile {
    xs1_settings settings;
    xs1_stop stop;
    uint64_t cycle;   /* of the latest slot */
    uint64_t horizon; /* the last cycle that it may run before the host or its peer has a turn */
    xs1_tile *peer;
    uint32_t links_in_use;
    uint64_t divider_free_at, random;
    thread threads[THREADS];
    thread *last_issuer;
    thread *next_active[THREADS]; /* round robin: the first active thread after each thread */
    synchroniser synchronisers[SYNCHRONISERS];
    channel_end channel_ends[CHANNEL_ENDS];
    timer timers[TIMERS];
    lock locks[LOCKS];
    ring_oscillator ring;
    xs1_slot *trace;
    xs1_writes *writes;
    uint32_t trace_length, trace_capacity;
    uint32_t decoded_end; /* no instruction at or above this offset has been decoded */
    instruction decoded[ISSUE_MODES][RAM_BYTES / 2];
    uint8_t watched[RAM_BYTES / 2];
    uint8_t ram[RAM_BYTES + 2];
    uint8_t secret[RAM_BYTES];
    xs1_count profile[THREADS][RAM_BYTES / 2];
};

/* What became of an instruction. One that is BLOCKED has used its slot and will issue again. */
typedef enum { DONE, BLOCKED, STOPPED } outcome;

/* tile.c */
outcome stop(xs1_tile *tile, const thread *t, xs1_reason reason, uint32_t detail, uint32_t datum);
void forget_decoded(xs1_tile *tile, uint32_t offset, uint32_t length);

static inline outcome trap(xs1_tile *tile, const thread *t, xs1_trap type, uint32_t datum) {
    return stop(tile, t, XS1_TRAP, type, datum);
}

/* `t` has had to wait for something at that depth. */
static inline void deepen(thread *t, uint64_t depth) {
    t->regs.depth = depth > t->regs.depth ? depth : t->regs.depth;
}

/* threads.c */
void set_state(xs1_tile *tile, thread *t, xs1_state state);
void delay(xs1_tile *tile, thread *t, uint64_t until);
outcome pause_on(xs1_tile *tile, thread *t, xs1_state state, uint32_t resource);
void wake(xs1_tile *tile, thread *t, uint32_t latency);
void wake_at(xs1_tile *tile, thread *t, uint64_t cycle);
uint32_t allocate_thread(xs1_tile *tile, synchroniser *master);
outcome execute_thread_control(xs1_tile *tile, thread *t, const instruction *i);

/* channels.c and resources.c */
outcome execute_channel(xs1_tile *tile, thread *t, const instruction *i, channel_end *end);
outcome execute_resource(xs1_tile *tile, thread *t, const instruction *i);
/* The in_use flag, which starts each resource's state, or NULL unless `id` is one of `type`. */
void *find_resource(xs1_tile *tile, uint32_t id, uint32_t type);

/* state.c: the processor-state registers. */
enum { PS_RAM_BASE = 0x000b, PS_RING_CONTROL = 0x060b, PS_RING_COUNTER = 0x070b };
outcome get_processor_state(xs1_tile *tile, const thread *t, uint32_t address, uint32_t *result);
outcome set_processor_state(xs1_tile *tile, const thread *t, uint32_t address, uint32_t value);

/* events.c */
outcome execute_event_control(xs1_tile *tile, thread *t, const instruction *i);
outcome set_up_event(xs1_tile *tile, thread *t, const instruction *i, event *e);
/* Called before a slot of a thread that takes events. Returns 0 if it has nothing to issue yet. */
int look_for_event(xs1_tile *tile, thread *t, uint64_t cycle);
/* The resource will be ready in that cycle. */
void announce_event(xs1_tile *tile, const event *e, uint64_t cycle);

/* run.c: until the horizon at most. Returns 0 if it stopped for another reason than that, or than
 * having no thread to run. */
int run_tile(xs1_tile *tile);
uint64_t next_slot(xs1_tile *tile);

/* observe.c: called before a slot issues. `i` is NULL for a fetch no-op. If the slot's writes are
 * wanted, it returns their record, for observe_writes() to finish once the slot is DONE. */
xs1_writes *observe(xs1_tile *tile, thread *t, const instruction *i, uint64_t cycle);
void observe_writes(xs1_writes *writes, const thread *t, const instruction *i);
/* Adds to the profile what the thread has waited up to that cycle, if it is waiting. */
void count_wait(xs1_tile *tile, thread *t, uint64_t cycle);

/* secrets.c: the first is called before a slot issues, and returns STOPPED to report it first. The
 * second is called before each instruction executes. */
outcome check_secrets(xs1_tile *tile, thread *t, const instruction *slot);
void track_secrets(xs1_tile *tile, thread *t, const instruction *i);

#endif
