#include "timing.h"

enum { ZERO, LOW, HIGH, FULL }; /* which halves of an operand are not zero */
enum { LINE_BYTES = 16 };

static unsigned halves(uint32_t value) {
    return (value & 0xffff ? LOW : ZERO) | (value >> 16 ? HIGH : ZERO);
}

bool timing_has_full_operands(uint32_t a, uint32_t b) {
    return halves(a) == FULL && halves(b) == FULL;
}

/* The manual gives only the ranges. These are the measurements of the CMEmu project. */
static unsigned long_product(kind which, uint32_t a, uint32_t b) {
    static const uint8_t PLAIN[4][4] = {{3, 3, 3, 3}, {3, 3, 4, 4}, {3, 4, 3, 4}, {3, 4, 4, 5}};
    static const uint8_t ADDING[4][4] = {{3, 3, 3, 3}, {3, 3, 5, 5}, {3, 5, 5, 6}, {3, 5, 6, 7}};
    const unsigned x = halves(a), y = halves(b);
    const unsigned cycles = (which == UMULL || which == SMULL ? PLAIN : ADDING)[x][y];
    if (which == UMULL || which == UMLAL || x == ZERO || y == ZERO) {
        return cycles;
    }
    /* A sign costs one more, unless the second operand is full and the first has a high half. */
    const bool is_negative = (y == HIGH ? a | b : b) >> 31;
    return cycles + (is_negative && !(y == FULL && x >= HIGH));
}

static uint32_t magnitude(uint32_t value, bool is_signed) {
    return is_signed && value >> 31 ? 0 - value : value;
}

/* It finds four bits of the quotient in each cycle. */
static unsigned quotient(uint32_t dividend, uint32_t divisor) {
    if (!dividend || !divisor) {
        return 2;
    }
    const int bits = __builtin_clz(divisor) - __builtin_clz(dividend);
    return bits < 0 ? 3 : 5 + (unsigned)bits / 4;
}

static unsigned own_cycles(const instruction *i, uint32_t a, uint32_t b) {
    switch ((kind)i->kind) {
    case LOAD:
    case STORE_INDEXED:
    case ACCUMULATE:
    case TABLE: return 2;
    case STORE: return 1U + i->writes_base;
    case TRANSFER: return 1U + i->count;
    case SDIV:
    case UDIV: return quotient(magnitude(a, i->kind == SDIV), magnitude(b, i->kind == SDIV));
    case SMULL:
    case UMULL:
    case SMLAL:
    case UMLAL: return long_product(i->kind, a, b);
    default: return 1;
    }
}

unsigned timing_issue(pipeline *p, const instruction *next, uint32_t a, uint32_t b) {
    const instruction last = p->last;
    const bool needs_last = next->addresses & last.writes;
    const bool is_single = next->kind == LOAD || next->kind == STORE || next->kind == STORE_INDEXED;
    unsigned cycles = own_cycles(next, a, b);
    p->last = *next;
    if (next->kind == IF_THEN) {
        return last.size != 2; /* it folds into a short instruction before it */
    }
    if (last.kind == LOAD && is_single && !needs_last) {
        cycles--; /* its address goes out while the load's data comes in */
    } else if (needs_last && last.kind != LOAD && !last.writes_base && !(last.writes >> SP & 1)) {
        cycles++; /* an address is formed a stage early, before that result is there */
    }
    return cycles;
}

unsigned timing_skip(pipeline *p, const instruction *next) {
    p->last = (instruction){.kind = SIMPLE, .size = next->size};
    return 1;
}

unsigned timing_refill(pipeline *p, const instruction *target, uint32_t address) {
    const unsigned stages = p->last.kind == BRANCH ? 1 : p->last.kind == JUMP ? 2 : 3;
    p->last = (instruction){.kind = SIMPLE};
    return stages + (target->size == 4 && address % 4); /* such a target takes two fetches */
}

/* The flash fetches the next line while the core runs one, in waits + 1 cycles. */
unsigned timing_fetch(pipeline *p, uint32_t address, uint64_t now, unsigned waits) {
    const uint32_t line = address / LINE_BYTES;
    if (line == p->code_line) {
        return 0;
    }
    const unsigned left = p->next_line_at > now ? (unsigned)(p->next_line_at - now) : 0;
    const unsigned cycles = line == p->code_line + 1 && left < waits ? left : waits;
    p->code_line = line;
    p->next_line_at = now + cycles + waits + 1;
    return cycles;
}

unsigned timing_read(pipeline *p, uint32_t address, unsigned waits) {
    const uint32_t held = p->data_line;
    p->data_line = address / LINE_BYTES;
    return p->data_line == held ? 0 : waits;
}
