/* Channels between two ends on the tile. */
#include "tile.h"

#include <stddef.h>

enum { CONTROL_END = 1, CONTROL_PAUSE = 2 };

static uint32_t id_of(const xs1_tile *tile, const channel_end *end) {
    return (uint32_t)(end - tile->channel_ends) << 8 | RES_CHANNEL_END;
}

static token *token_at(channel_end *end, unsigned index) {
    return end->tokens + (end->first + index) % MAX_TOKENS;
}

/* A reader waits on its own end, and a sender on its destination with this bit set. */
#define AWAITS_ROOM 0x10000U

static void wake_all(xs1_tile *tile, uint32_t awaited) {
    for (thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        if (t->regs.state == XS1_ON_CHANNEL && t->awaited == awaited) {
            wake(tile, t, tile->settings.resource_wake);
        }
    }
}

static outcome send(xs1_tile *tile, thread *t, const instruction *i, channel_end *from) {
    channel_end *to = find_resource(tile, from->destination, RES_CHANNEL_END);
    if (!to) {
        return trap(tile, t, XS1_ILLEGAL_RESOURCE, id_of(tile, from));
    }
    const uint32_t value = t->regs.r[i->s[1]];
    const int is_control = i->op == OP_OUTCT;
    const int is_pause = is_control && value == CONTROL_PAUSE;
    const unsigned length = i->op == OP_OUT ? 4 : !is_pause;
    if ((to->sender && to->sender != from) || to->count + length > tile->settings.channel_tokens) {
        return pause_on(tile, t, XS1_ON_CHANNEL, from->destination | AWAITS_ROOM);
    }
    for (unsigned left = length; left-- > 0;) {
        *token_at(to, to->count++) = (token){tile->cycle + tile->settings.token_flight,
                                             t->regs.depth, (uint8_t)(value >> 8 * left),
                                             (uint8_t)is_control, t->regs.secret >> i->s[1] & 1};
    }
    to->sender = from;
    if (is_pause || (is_control && value == CONTROL_END)) {
        to->sender = NULL;
        wake_all(tile, from->destination | AWAITS_ROOM);
    }
    wake_all(tile, from->destination);
    return DONE;
}

static outcome receive(xs1_tile *tile, thread *t, const instruction *i, channel_end *end) {
    const unsigned length = i->op == OP_IN ? 4 : 1;
    const int wants_control = i->op == OP_INCT || i->op == OP_CHKCT;
    uint32_t value = 0, is_secret = 0;
    for (unsigned n = 0; n < length; n++) {
        if (n == end->count) {
            return pause_on(tile, t, XS1_ON_CHANNEL, id_of(tile, end));
        }
        const token *next = token_at(end, n);
        if (next->readable_at > tile->cycle) {
            const uint64_t sent_at = next->readable_at - tile->settings.token_flight;
            const uint64_t woken_at = sent_at + tile->settings.resource_wake;
            delay(tile, t, woken_at > next->readable_at ? woken_at : next->readable_at);
            return BLOCKED;
        }
        if (i->op == OP_TESTCT) {
            t->regs.r[i->d[0]] = next->is_control;
            return DONE;
        }
        if (next->is_control != wants_control ||
            (i->op == OP_CHKCT && next->value != t->regs.r[i->s[1]])) {
            return trap(tile, t, XS1_ILLEGAL_RESOURCE, id_of(tile, end));
        }
        deepen(t, next->depth);
        value = value << 8 | next->value;
        is_secret |= next->is_secret;
    }
    t->regs.r[i->d[0]] = value;
    t->regs.secret |= is_secret << i->d[0];
    end->first += length;
    end->count -= length;
    wake_all(tile, id_of(tile, end) | AWAITS_ROOM);
    return DONE;
}

static int has_open_route(xs1_tile *tile, const channel_end *end) {
    const channel_end *to = find_resource(tile, end->destination, RES_CHANNEL_END);
    return to && to->sender == end;
}

outcome execute_channel(xs1_tile *tile, thread *t, const instruction *i, channel_end *end) {
    switch (i->op) {
    case OP_OUT:
    case OP_OUTT:
    case OP_OUTCT: return send(tile, t, i, end);
    case OP_IN:
    case OP_INT:
    case OP_INCT:
    case OP_CHKCT:
    case OP_TESTCT: return receive(tile, t, i, end);
    case OP_GETD: t->regs.r[i->d[0]] = end->destination; return DONE;
    case OP_SETD:
        if (!has_open_route(tile, end)) {
            end->destination = t->regs.r[i->s[1]];
            return DONE;
        }
        break;
    case OP_FREER:
        if (!has_open_route(tile, end) && !end->sender && !end->count) {
            end->in_use = 0;
            end->destination = 0;
            return DONE;
        }
        break;
    default: break;
    }
    return trap(tile, t, XS1_ILLEGAL_RESOURCE, id_of(tile, end));
}

uint32_t xs1_secret_tokens(const xs1_tile *tile) {
    uint32_t count = 0;
    for (const channel_end *e = tile->channel_ends; e < tile->channel_ends + CHANNEL_ENDS; e++) {
        for (unsigned n = 0; n < e->count; n++) {
            count += e->tokens[(e->first + n) % MAX_TOKENS].is_secret;
        }
    }
    return count;
}
