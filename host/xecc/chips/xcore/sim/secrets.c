/* Follows secret data through registers and memory; channels.c follows it through channels.
 *
 * A result is secret if any operand is, whatever the values, so one run speaks for every secret
 * that takes the same path. Registers are tracked whole and memory by the byte. */
#include "tile.h"

#include <string.h>

enum { HARMLESS = -1 };

static uint32_t is_secret(const thread *t, unsigned reg) {
    return t->regs.secret >> reg & 1;
}

static void mark(thread *t, unsigned reg, uint32_t secret) {
    t->regs.secret = (t->regs.secret & ~(1U << reg)) | secret << reg;
}

static int misuse(const thread *t, const instruction *i) {
    const uint32_t first = is_secret(t, i->s[0]), second = is_secret(t, i->s[1]);
    if (i->op < OP_DIVS) {
        return HARMLESS;
    }
    if (i->op <= OP_LDIVU) {
        return first | second | is_secret(t, i->s[2]) ? XS1_SECRET_DIVIDE : HARMLESS;
    }
    if (i->op <= OP_STD) {
        return first | second ? XS1_SECRET_ADDRESS : HARMLESS;
    }
    if (i->op <= OP_KCALL || i->op == OP_RETSP || i->op == OP_WAITET || i->op == OP_WAITEF) {
        const uint32_t target = i->op == OP_RETSP && !i->immediate && is_secret(t, LR);
        return first | target ? XS1_SECRET_BRANCH : HARMLESS;
    }
    /* Only the data of a channel or a new thread may be secret: the rest sets who waits, or when.
     */
    const int carries_data = i->op == OP_OUT || i->op == OP_OUTT || i->op == OP_INIT;
    return first || (second && !carries_data) ? XS1_SECRET_ADDRESS : HARMLESS;
}

/* The flags of an access, or NULL if it is about to trap. */
static uint8_t *flags_at(xs1_tile *tile, uint32_t address, uint32_t size) {
    return address - RAM_BASE <= RAM_BYTES - size ? tile->secret + (address - RAM_BASE) : NULL;
}

static void track_access(xs1_tile *tile, thread *t, const instruction *i) {
    const uint32_t size = 4U >> (i->op - OP_LDW) % 3;
    const uint32_t index = i->s[1] == IMM ? i->immediate : t->regs.r[i->s[1]];
    uint8_t *flags = flags_at(tile, t->regs.r[i->s[0]] + size * index, size);
    if (flags && i->op >= OP_STW) {
        memset(flags, (int)is_secret(t, i->s[2]), size);
    } else if (flags) {
        uint32_t secret = is_secret(t, i->s[0]) | is_secret(t, i->s[1]);
        for (uint32_t byte = 0; byte < size; byte++) {
            secret |= flags[byte];
        }
        mark(t, i->d[0], secret);
    }
}

static void track_pair(xs1_tile *tile, thread *t, const instruction *i) {
    const uint32_t index = i->s[1] == IMM ? i->immediate : t->regs.r[i->s[1]];
    const uint32_t is_tainted = is_secret(t, i->s[0]) | is_secret(t, i->s[1]);
    uint8_t *flags = flags_at(tile, t->regs.r[i->s[0]] + 8 * index, 8);
    for (size_t upper = 0; flags && upper < 2; upper++) {
        uint8_t *word = flags + 4 * upper;
        if (i->op == OP_STD) {
            memset(word, (int)is_secret(t, i->s[3 - upper]), 4);
        } else {
            mark(t, i->d[1 - upper], is_tainted | word[0] | word[1] | word[2] | word[3]);
        }
    }
}

/* An interrupt of core 0 could come before any slot, and save r0 to r11 anywhere in the words just
 * below sp. So if one of them is secret, all of those words are. Their values stay as they were. */
static void assume_interrupt(xs1_tile *tile, const thread *t) {
    enum { R0_TO_R11 = 0xfff };
    const uint32_t size = 4 * tile->settings.interrupt_words;
    uint8_t *flags = flags_at(tile, t->regs.r[SP] - size, size);
    if (flags && t->id == 0 && t->regs.secret & R0_TO_R11) {
        memset(flags, 1, size);
    }
}

outcome check_secrets(xs1_tile *tile, thread *t, const instruction *slot) {
    assume_interrupt(tile, t);
    int use = misuse(t, slot);
    if (use == HARMLESS && slot->is_bundle) {
        use = misuse(t, slot + 1);
    }
    if (use == HARMLESS || t->interrupted) {
        return DONE;
    }
    t->interrupted = 1;
    return stop(tile, t, XS1_SECRET_USE, (uint32_t)use, 0);
}

void track_secrets(xs1_tile *tile, thread *t, const instruction *i) {
    const int saves_lr = (i->op == OP_ENTSP || i->op == OP_DUALENTSP) && i->immediate;
    if (i->op == OP_GET_PS && t->regs.r[i->s[0]] == PS_RING_COUNTER) {
        mark(t, i->d[0], 1); /* keys are made of it */
    } else if (i->op <= OP_LDIVU) {
        const uint32_t secret = is_secret(t, i->s[0]) | is_secret(t, i->s[1]) |
                                is_secret(t, i->s[2]) | is_secret(t, i->s[3]);
        mark(t, i->d[0], secret);
        mark(t, i->d[1], secret);
    } else if (i->op <= OP_ST8) {
        track_access(tile, t, i);
    } else if (i->op <= OP_STD) {
        track_pair(tile, t, i);
    } else if (saves_lr && flags_at(tile, t->regs.r[SP], 4)) {
        memset(flags_at(tile, t->regs.r[SP], 4), (int)is_secret(t, LR), 4);
    } else {
        mark(t, i->d[0], 0);
    }
}
