/* Channels, between two ends on one tile or on two. */
#include "tile.h"

#include <stddef.h>

enum { CONTROL_END = 1, CONTROL_PAUSE = 2 };

/* A reader waits on its own end. A sender waits on its destination with this bit, which no id has.
 */
enum { AWAITS_ROOM = 0x80 };

static uint32_t id_of(const xs1_tile *tile, const channel_end *end) {
    const uint32_t index = (uint32_t)(end - tile->channel_ends);
    return tile->settings.tile_id << 16 | index << 8 | RES_CHANNEL_END;
}

static xs1_tile *tile_of(xs1_tile *tile, uint32_t id) {
    return tile->peer && id >> 16 == tile->peer->settings.tile_id ? tile->peer : tile;
}

static token *token_at(channel_end *end, unsigned index) {
    return end->tokens + (end->first + index) % MAX_TOKENS;
}

/* When a thread of `other` can issue, if `tile` wakes it now. One on the peer may then answer, so
 * this tile must not run far ahead of it. */
static uint64_t waking_time(xs1_tile *tile, const xs1_tile *other) {
    if (other == tile) {
        return tile->cycle + tile->settings.resource_wake;
    }
    const uint64_t arrival = tile->cycle + tile->settings.link_flight;
    tile->horizon = arrival < tile->horizon ? arrival : tile->horizon;
    return arrival;
}

/* The thread that is running on `tile`, as a thread of `other` would have it in woken_by. */
static uint8_t as_waker(const xs1_tile *tile, const xs1_tile *other) {
    return (uint8_t)(tile->last_issuer->id + 1 + (other == tile ? 0 : XS1_OTHER_TILE));
}

static void wake_on(xs1_tile *tile, xs1_tile *other, uint32_t awaited) {
    for (thread *t = other->threads; t < other->threads + THREADS; t++) {
        if (t->regs.state == XS1_ON_CHANNEL && t->awaited == awaited) {
            wake_at(other, t, waking_time(tile, other));
            t->woken_by = as_waker(tile, other);
        }
    }
}

static void wake_all(xs1_tile *tile, uint32_t awaited) {
    wake_on(tile, tile, awaited);
    if (tile->peer) {
        wake_on(tile, tile->peer, awaited);
    }
}

/* Every sender that waits for a link to the other tile tries again. */
static void release_link(xs1_tile *tile) {
    tile->links_in_use--;
    for (thread *t = tile->threads; t < tile->threads + THREADS; t++) {
        if (t->regs.state == XS1_ON_LINK) {
            wake(tile, t, tile->settings.resource_wake);
        }
    }
}

/* Sends where there is no channel end in use. Tiles do not start together, so a program may call
 * another tile before that is ready, and the END token is then lost. */
static outcome send_nowhere(xs1_tile *tile, const thread *t, const instruction *i,
                            const channel_end *from) {
    const uint32_t to = from->destination, type = to & 0xff;
    const int is_remote = tile_of(tile, to) != tile;
    if (type == RES_SWITCH ||
        (type == RES_CHANNEL_END && !is_remote && to >> 16 != tile->settings.tile_id)) {
        return trap(tile, t, XS1_RESOURCE_NOT_SIMULATED, to);
    }
    const int is_end = i->op == OP_OUTCT && t->regs.r[i->s[1]] == CONTROL_END;
    const int is_first_end = (to & 0xffff) == RES_CHANNEL_END;
    return is_remote && is_end && is_first_end
               ? DONE
               : trap(tile, t, XS1_ILLEGAL_RESOURCE, id_of(tile, from));
}

static outcome send(xs1_tile *tile, thread *t, const instruction *i, channel_end *from) {
    xs1_tile *there = tile_of(tile, from->destination);
    channel_end *to = find_resource(there, from->destination, RES_CHANNEL_END);
    if (!to) {
        return send_nowhere(tile, t, i, from);
    }
    const uint32_t value = t->regs.r[i->s[1]];
    const int is_control = i->op == OP_OUTCT, is_remote = there != tile;
    const int is_pause = is_control && value == CONTROL_PAUSE;
    const unsigned length = i->op == OP_OUT ? 4 : !is_pause;
    if ((to->sender && to->sender != from) || to->count + length > tile->settings.channel_tokens) {
        return pause_on(tile, t, XS1_ON_CHANNEL, from->destination | AWAITS_ROOM);
    }
    if (is_remote && !to->sender && tile->links_in_use == LINKS) {
        return pause_on(tile, t, XS1_ON_LINK, 0);
    }
    const uint64_t woken = waking_time(tile, there);
    const uint64_t readable = is_remote ? woken : tile->cycle + tile->settings.token_flight;
    const uint64_t wakes_at = woken > readable ? woken : readable;
    for (unsigned left = length; left-- > 0;) {
        *token_at(to, to->count++) = (token){readable,
                                             wakes_at,
                                             t->regs.depth,
                                             (uint8_t)(value >> 8 * left),
                                             (uint8_t)is_control,
                                             t->regs.secret >> i->s[1] & 1,
                                             as_waker(tile, there)};
    }
    tile->links_in_use += is_remote && !to->sender;
    to->sender = from;
    if (is_pause || (is_control && value == CONTROL_END)) {
        to->sender = NULL;
        wake_all(tile, from->destination | AWAITS_ROOM);
        if (is_remote) {
            release_link(tile);
        }
    }
    wake_on(tile, there, from->destination);
    announce_event(there, &to->event, wakes_at);
    return DONE;
}

static outcome receive(xs1_tile *tile, thread *t, const instruction *i, channel_end *end) {
    const unsigned length = i->op == OP_IN || i->op == OP_TESTWCT ? 4 : 1;
    const int wants_control = i->op == OP_INCT || i->op == OP_CHKCT;
    uint32_t value = 0, is_secret = 0;
    for (unsigned n = 0; n < length; n++) {
        if (n == end->count) {
            return pause_on(tile, t, XS1_ON_CHANNEL, id_of(tile, end));
        }
        const token *next = token_at(end, n);
        if (next->readable_at > tile->cycle) {
            delay(tile, t, next->wakes_at);
            t->woken_by = next->sender;
            return BLOCKED;
        }
        if (i->op == OP_TESTCT || i->op == OP_TESTWCT) { /* the place of a control token, or 0 */
            if (!next->is_control && n + 1 < length) {
                continue;
            }
            t->regs.r[i->d[0]] = next->is_control ? n + 1 : 0;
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
    const channel_end *to =
        find_resource(tile_of(tile, end->destination), end->destination, RES_CHANNEL_END);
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
    case OP_TESTCT:
    case OP_TESTWCT: return receive(tile, t, i, end);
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
            end->event = (event){0};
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
