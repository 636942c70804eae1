/* What each plain instruction does. It is a header so that it is compiled into run.c's loop. */
#ifndef XS1_EXECUTE_H
#define XS1_EXECUTE_H

#include "arithmetic.h"
#include "tile.h"

static inline int is_accessible(uint32_t address, uint32_t size) {
    return address - RAM_BASE < RAM_BYTES && address % size == 0;
}

static inline outcome load(xs1_tile *tile, thread *t, uint32_t address, uint32_t size,
                           uint32_t *result) {
    if (!is_accessible(address, size)) {
        return trap(tile, t, XS1_LOAD_STORE, address);
    }
    const uint8_t *p = tile->ram + (address - RAM_BASE);
    *result = size == 1 ? p[0]
              : size == 2
                  ? sign_extend(p[0] | (uint32_t)p[1] << 8, 16)
                  : p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
    return DONE;
}

static inline outcome store(xs1_tile *tile, thread *t, uint32_t address, uint32_t size,
                            uint32_t value) {
    if (!is_accessible(address, size)) {
        return trap(tile, t, XS1_LOAD_STORE, address);
    }
    const uint32_t offset = address - RAM_BASE;
    uint8_t *p = tile->ram + offset;
    for (uint32_t byte = 0; byte < size; byte++) {
        p[byte] = (uint8_t)(value >> 8 * byte);
    }
    if (offset < tile->decoded_end) {
        forget_decoded(tile, offset, size);
    }
    return DONE;
}

static inline outcome access_pair(xs1_tile *tile, thread *t, const instruction *i,
                                  uint32_t address) {
    uint32_t *r = t->regs.r;
    if (!is_accessible(address, 8)) {
        return trap(tile, t, XS1_LOAD_STORE, address);
    }
    if (i->op == OP_STD) {
        store(tile, t, address, 4, r[i->s[3]]);
        return store(tile, t, address + 4, 4, r[i->s[2]]);
    }
    load(tile, t, address, 4, r + i->d[1]);
    return load(tile, t, address + 4, 4, r + i->d[0]);
}

static inline int is_dual(const thread *t) {
    return HAS_DUAL_ISSUE && t->regs.is_dual;
}

static inline outcome set_sp(xs1_tile *tile, thread *t, uint32_t sp) {
    if (sp < t->regs.stack_limit && sp != 0) { /* xcc's start-up enters with no stack yet */
        return stop(tile, t, XS1_STACK_OVERRUN, 0, t->regs.stack_limit - sp);
    }
    if (sp < t->regs.lowest_sp) {
        t->regs.lowest_sp = sp;
    }
    t->regs.r[SP] = sp;
    return DONE;
}

/* A jump fetches the line at its target, unless it needs the memory stage for data. */
static inline outcome jump(xs1_tile *tile, thread *t, const instruction *i, uint32_t target) {
    if (!is_accessible(target, is_dual(t) ? 4 : 2)) {
        return trap(tile, t, XS1_ILLEGAL_PC, target);
    }
    t->regs.r[i->d[0]] =
        t->regs.pc + i->size + (uint32_t)is_dual(t); /* bit 0 of lr holds the mode */
    t->regs.pc = target;
    t->buffered = i->uses_memory ? 0 : LINE_BYTES - target % LINE_BYTES;
    return DONE;
}

static inline outcome call(xs1_tile *tile, thread *t, const instruction *i, uint32_t target) {
    const uint32_t next = t->regs.pc + i->size;
    if (tile->settings.checks_sp && t->regs.r[SP] % 8) {
        return trap(tile, t, XS1_MISALIGNED_SP, t->regs.r[SP]);
    }
    if (jump(tile, t, i, target) != DONE) {
        return STOPPED;
    }
    t->regs.calls[t->regs.call_count++ % XS1_CALLS_KEPT] = next;
    return DONE;
}

/* Assembly may return past a call that it never finished, so the match need not be the latest. */
static inline outcome return_to(xs1_tile *tile, thread *t, const instruction *i, uint32_t target) {
    if (HAS_DUAL_ISSUE) {
        t->regs.is_dual = target & 1;
        target &= ~1U;
    }
    if (jump(tile, t, i, target) != DONE) {
        return STOPPED;
    }
    const uint32_t count = t->regs.call_count;
    uint32_t back = 1;
    while (back <= count && back <= XS1_CALLS_KEPT &&
           t->regs.calls[(count - back) % XS1_CALLS_KEPT] != target) {
        back++;
    }
    if (back <= count) { /* one that is too old to be kept is taken for the latest */
        t->regs.call_count -= back <= XS1_CALLS_KEPT ? back : 1;
    }
    return DONE;
}

static inline outcome divide(xs1_tile *tile, thread *t, const instruction *i) {
    uint32_t *r = t->regs.r;
    const uint32_t x = r[i->s[0]], y = r[i->s[1]], z = r[i->s[2]];
    const int is_signed = i->op == OP_DIVS || i->op == OP_REMS;
    if (i->op == OP_LDIVU ? x >= z : y == 0 || (is_signed && x == 1U << 31 && y == UINT32_MAX)) {
        return trap(tile, t, XS1_ARITHMETIC, 0);
    }
    switch (i->op) {
    case OP_DIVS: r[i->d[0]] = (uint32_t)((int32_t)x / (int32_t)y); break;
    case OP_REMS: r[i->d[0]] = (uint32_t)((int32_t)x % (int32_t)y); break;
    case OP_DIVU: r[i->d[0]] = x / y; break;
    case OP_REMU: r[i->d[0]] = x % y; break;
    default:
        r[i->d[0]] = (uint32_t)(((uint64_t)x << 32 | y) / z);
        r[i->d[1]] = (uint32_t)(((uint64_t)x << 32 | y) % z);
    }
    if (tile->divider_free_at < tile->cycle) {
        tile->divider_free_at = tile->cycle;
    }
    tile->divider_free_at += tile->settings.divide;
    delay(tile, t, tile->divider_free_at);
    return DONE;
}

static inline void set_pair(uint32_t *r, const instruction *i, uint64_t value) {
    r[i->d[0]] = (uint32_t)(value >> 32);
    r[i->d[1]] = (uint32_t)value;
}

static inline __attribute__((always_inline)) outcome execute(xs1_tile *tile, thread *t,
                                                             const instruction *i) {
    uint32_t *r = t->regs.r, *d = r + i->d[0];
    const uint32_t x = r[i->s[0]], y = r[i->s[1]];
    uint32_t target = 0;
    outcome result = DONE;
#define Z r[i->s[2]]
#define W r[i->s[3]]
    switch ((opcode)i->op) {
    case OP_ADD: *d = x + y; break;
    case OP_SUB: *d = x - y; break;
    case OP_SHL: *d = y < 32 ? x << y : 0; break;
    case OP_SHR: *d = y < 32 ? x >> y : 0; break;
    case OP_ASHR: *d = shift_right_signed(x, y); break;
    case OP_EQ: *d = x == y; break;
    case OP_AND: *d = x & y; break;
    case OP_OR: *d = x | y; break;
    case OP_XOR: *d = x ^ y; break;
    case OP_ANDNOT: *d = x & ~y; break;
    case OP_LSS: *d = (int32_t)x < (int32_t)y; break;
    case OP_LSU: *d = x < y; break;
    case OP_MOV: *d = x; break;
    case OP_NOT: *d = ~x; break;
    case OP_NEG: *d = -x; break;
    case OP_MKMSK: *d = mask_of(x); break;
    case OP_SEXT: *d = sign_extend(x, y); break;
    case OP_ZEXT: *d = y ? x & mask_of(y) : x; break;
    case OP_BITREV: *d = reverse_bits(x); break;
    case OP_BYTEREV: *d = reverse_bytes(x); break;
    case OP_CLZ: *d = leading_zeros(x); break;
    case OP_CLS: *d = leading_zeros(x >> 31 ? ~x : x); break;
    case OP_MUL: *d = x * y; break;
    case OP_LDAW: *d = x + 4 * y; break;
    case OP_LDAW_BACK: *d = x - 4 * y; break;
    case OP_LDA16: *d = x + 2 * y; break;
    case OP_LDA16_BACK: *d = x - 2 * y; break;
    case OP_LMUL: set_pair(r, i, (uint64_t)x * y + Z + W); break;
    case OP_LADD: set_pair(r, i, (uint64_t)x + y + (Z & 1)); break;
    case OP_LSUB: set_pair(r, i, ((uint64_t)x - y - (Z & 1)) & 0x1ffffffff); break;
    case OP_MACCU: set_pair(r, i, (uint64_t)x * y + ((uint64_t)Z << 32 | W)); break;
    case OP_MACCS:
        set_pair(r, i, (uint64_t)((int64_t)(int32_t)x * (int32_t)y) + ((uint64_t)Z << 32 | W));
        break;
    case OP_CRC32: *d = crc32_word(x, y, Z); break;
    case OP_CRC8: set_pair(r, i, (uint64_t)crc_steps(x, y, Z, 8) << 32 | y >> 8); break;
    case OP_GET_ID: *d = t->id; break;
    case OP_GET_PS: result = get_processor_state(tile, t, x, d); break;
    case OP_SET_PS: result = set_processor_state(tile, t, x, y); break;
    case OP_GET_ED: *d = t->event_datum; break;
    case OP_GETTIME: *d = (uint32_t)(tile->cycle / tile->settings.cycles_per_tick); break;
    case OP_NOTHING: break;
    case OP_LEXTRACT:
        *d = (uint32_t)(((uint64_t)x << 32 | y) >> (Z < 32 ? Z : 32)) & mask_of(W);
        break;
    case OP_XOR4: *d = x ^ y ^ Z ^ W; break;
    case OP_ZIP: set_pair(r, i, zip(x, y, Z)); break;
    case OP_UNZIP: set_pair(r, i, unzip((uint64_t)x << 32 | y, Z)); break;
    case OP_LSATS: set_pair(r, i, saturate((uint64_t)x << 32 | y, Z)); break;
    case OP_DIVS:
    case OP_DIVU:
    case OP_REMS:
    case OP_REMU:
    case OP_LDIVU: result = divide(tile, t, i); break;
    case OP_LDW: result = load(tile, t, x + 4 * y, 4, d); break;
    case OP_LD16S: result = load(tile, t, x + 2 * y, 2, d); break;
    case OP_LD8U: result = load(tile, t, x + y, 1, d); break;
    case OP_STW: result = store(tile, t, x + 4 * y, 4, Z); break;
    case OP_ST16: result = store(tile, t, x + 2 * y, 2, Z); break;
    case OP_ST8: result = store(tile, t, x + y, 1, Z); break;
    case OP_LDD:
    case OP_STD: result = access_pair(tile, t, i, x + 8 * y); break;
    case OP_BU: return jump(tile, t, i, x);
    case OP_BL: return call(tile, t, i, x);
    case OP_BRU: return jump(tile, t, i, t->regs.pc + i->size * (1 + x));
    case OP_BT:
    case OP_BF:
        if ((x != 0) == (i->op == OP_BT)) {
            return jump(tile, t, i, y);
        }
        break;
    case OP_BL_TABLE:
        return load(tile, t, x + 4 * y, 4, &target) == DONE ? call(tile, t, i, target) : STOPPED;
    case OP_ECALLT:
    case OP_ECALLF:
        result = (x != 0) == (i->op == OP_ECALLT) ? trap(tile, t, XS1_ECALL, 0) : DONE;
        break;
    case OP_KCALL: return trap(tile, t, XS1_KCALL, x);
    case OP_ENTSP:
    case OP_DUALENTSP:
        t->regs.is_dual = i->op == OP_DUALENTSP;
        if (x && store(tile, t, r[SP], 4, r[LR]) != DONE) {
            return STOPPED;
        }
        result = set_sp(tile, t, r[SP] - 4 * x);
        break;
    case OP_EXTSP: result = set_sp(tile, t, r[SP] - 4 * x); break;
    case OP_SETSP: result = set_sp(tile, t, x); break;
    case OP_RETSP:
        r[SP] += 4 * x;
        return x && load(tile, t, r[SP], 4, r + LR) != DONE ? STOPPED
                                                            : return_to(tile, t, i, r[LR]);
    case OP_WAITET:
    case OP_WAITEF:
    case OP_CLRE:
    case OP_SETSR:
    case OP_CLRSR: result = execute_event_control(tile, t, i); break;
    case OP_MSYNC:
    case OP_MJOIN:
    case OP_SSYNC: return execute_thread_control(tile, t, i);
    case OP_NOT_SIMULATED: return trap(tile, t, XS1_NOT_SIMULATED, 0);
    case OP_ILLEGAL: return trap(tile, t, XS1_ILLEGAL_INSTRUCTION, 0);
    default: result = execute_resource(tile, t, i);
    }
#undef Z
#undef W
    if (result == DONE) {
        /* Room for a fetch is judged before the instruction leaves the buffer. */
        const int has_room = t->regs.pc % LINE_BYTES + t->buffered <= LINE_BYTES;
        t->buffered += (!i->uses_memory && has_room ? LINE_BYTES : 0U) - i->size;
        t->regs.pc += i->size;
    }
    return result;
}

#endif
