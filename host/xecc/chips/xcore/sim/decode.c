/* The decoder. It shares no table with the assembler, so that each checks the other. */
#include "decode.h"

#include <stddef.h>

typedef enum { F3, F2, F1, F0, RU6, U6, U10, L3, L2, L4, L5, L6 } format;

typedef struct {
    format format;
    uint32_t base; /* of the last halfword; for L2, bit 16 is bit 4 of the first */
    opcode op;
    /* "results=sources". A digit is the register in that operand slot; b, c, d, s and l are r11,
     * cp, dp, sp and lr. The last slot can also be an immediate: i as it is, p as a bit position,
     * > and < as a distance forwards and backwards. u is an immediate in slot 2, and t is 1. */
    const char *operands;
} encoding;

// clang-format off
static const encoding encodings[] = {
    {F3, 0x1000, OP_ADD, "0=12"}, {F3, 0x1800, OP_SUB, "0=12"}, {F3, 0x2000, OP_SHL, "0=12"},
    {F3, 0x2800, OP_SHR, "0=12"}, {F3, 0x3000, OP_EQ, "0=12"}, {F3, 0x3800, OP_AND, "0=12"},
    {F3, 0x4000, OP_OR, "0=12"}, {F3, 0xc000, OP_LSS, "0=12"}, {F3, 0xc800, OP_LSU, "0=12"},
    {F3, 0x4800, OP_LDW, "0=12"}, {F3, 0x8000, OP_LD16S, "0=12"}, {F3, 0x8800, OP_LD8U, "0=12"},
    {F3, 0x0000, OP_STW, "=1i0"}, {F3, 0x0800, OP_LDW, "0=1i"},
    {F3, 0x9000, OP_ADD, "0=1i"}, {F3, 0x9800, OP_SUB, "0=1i"}, {F3, 0xa000, OP_SHL, "0=1p"},
    {F3, 0xa800, OP_SHR, "0=1p"}, {F3, 0xb000, OP_EQ, "0=1i"},

    {F2, 0x2010, OP_EET, "=10"}, {F2, 0x2810, OP_EEF, "=10"}, {F2, 0xc010, OP_TESTWCT, "0=1"},
    {F2, 0x0010, OP_GETST, "0=1"}, {F2, 0x0810, OP_OUTT, "=10"},
    {F2, 0x1010, OP_SETD, "=10"}, {F2, 0x2800, OP_ANDNOT, "0=01"}, {F2, 0x3000, OP_SEXT, "0=01"},
    {F2, 0x4000, OP_ZEXT, "0=01"}, {F2, 0x4800, OP_OUTCT, "=01"}, {F2, 0x8010, OP_INCT, "0=1"},
    {F2, 0x8800, OP_NOT, "0=1"}, {F2, 0x8810, OP_INT, "0=1"}, {F2, 0x9000, OP_NEG, "0=1"},
    {F2, 0xa000, OP_MKMSK, "0=1"}, {F2, 0xa800, OP_OUT, "=10"}, {F2, 0xb000, OP_IN, "0=1"},
    {F2, 0xb810, OP_TESTCT, "0=1"}, {F2, 0xc800, OP_CHKCT, "=01"}, {F2, 0x3010, OP_SEXT, "0=0p"},
    {F2, 0x4010, OP_ZEXT, "0=0p"}, {F2, 0x4810, OP_OUTCT, "=0i"}, {F2, 0x8000, OP_GETR, "0=i"},
    {F2, 0xa010, OP_MKMSK, "0=p"}, {F2, 0xc810, OP_CHKCT, "=0i"},

    {F1, 0x17e0, OP_FREER, "=0"}, {F1, 0x17f0, OP_MJOIN, "=0"}, {F1, 0x1fe0, OP_START, "=0"},
    {F1, 0x1ff0, OP_MSYNC, "=0"}, {F1, 0x27e0, OP_BL, "l=0"}, {F1, 0x27f0, OP_BU, "=0"},
    {F1, 0x2fe0, OP_BRU, "=0"}, {F1, 0x2ff0, OP_SETSP, "s=0"}, {F1, 0x37e0, OP_MOV, "d=0"},
    {F1, 0x37f0, OP_MOV, "c=0"}, {F1, 0x47e0, OP_KCALL, "=0"}, {F1, 0x4fe0, OP_ECALLF, "=0"},
    {F1, 0x4ff0, OP_ECALLT, "=0"}, {F1, 0x07e0, OP_EEF, "=0t"}, {F1, 0x07f0, OP_EET, "=0t"},
    {F1, 0x0fe0, OP_WAITET, "=0"}, {F1, 0x0ff0, OP_WAITEF, "=0"}, {F1, 0x3ff0, OP_SETEV, "=0b"},
    {F1, 0x47f0, OP_SETV, "=0b"},

    {F0, 0x07ee, OP_SSYNC, "="}, {F0, 0x07ef, OP_FREET, "="}, {F0, 0x17ee, OP_GET_ID, "b="},
    {F0, 0x07ec, OP_WAITET, "=t"}, {F0, 0x07ed, OP_CLRE, "="}, {F0, 0x0ffe, OP_GET_ED, "b="},
    {F0, 0x07ff, OP_NOTHING, "="}, /* set kep: a trap ends the run instead */

    {RU6, 0x5000, OP_STW, "=di0"}, {RU6, 0x5400, OP_STW, "=si0"}, {RU6, 0x5800, OP_LDW, "0=di"},
    {RU6, 0x5c00, OP_LDW, "0=si"}, {RU6, 0x6000, OP_LDAW, "0=di"}, {RU6, 0x6400, OP_LDAW, "0=si"},
    {RU6, 0x6800, OP_MOV, "0=i"}, {RU6, 0x6c00, OP_LDW, "0=ci"}, {RU6, 0x7000, OP_BT, "=0>"},
    {RU6, 0x7400, OP_BT, "=0<"}, {RU6, 0x7800, OP_BF, "=0>"}, {RU6, 0x7c00, OP_BF, "=0<"},
    {RU6, 0xe800, OP_SETC, "=0i"},

    {U6, 0x7300, OP_BU, "=>"}, {U6, 0x7700, OP_BU, "=<"}, {U6, 0x7740, OP_ENTSP, "=i"},
    {U6, 0x7780, OP_EXTSP, "=i"}, {U6, 0x77c0, OP_RETSP, "=i"}, {U6, 0x7380, OP_LDAW_BACK, "d=di"},
    {U6, 0x7340, OP_BL_TABLE, "l=bi"}, {U6, 0x73c0, OP_KCALL, "=i"}, {U6, 0x7f40, OP_LDAW, "b=ci"},
    {U6, 0x7b40, OP_SETSR, "=i"}, {U6, 0x7b00, OP_CLRSR, "=i"},

    {U10, 0xd000, OP_BL, "l=>"}, {U10, 0xd400, OP_BL, "l=<"}, {U10, 0xd800, OP_MOV, "b=>"},
    {U10, 0xdc00, OP_MOV, "b=<"}, {U10, 0xe000, OP_BL_TABLE, "l=ci"}, {U10, 0xe400, OP_LDW, "b=ci"},

    {L3, 0x07ec, OP_STW, "=120"}, {L3, 0x0fec, OP_XOR, "0=12"}, {L3, 0x17ec, OP_ASHR, "0=12"},
    {L3, 0x1fec, OP_LDAW, "0=12"}, {L3, 0x27ec, OP_LDAW_BACK, "0=12"}, {L3, 0x2fec, OP_LDA16, "0=12"},
    {L3, 0x37ec, OP_LDA16_BACK, "0=12"}, {L3, 0x3fec, OP_MUL, "0=12"}, {L3, 0x47ec, OP_DIVS, "0=12"},
    {L3, 0x4fec, OP_DIVU, "0=12"}, {L3, 0x87ec, OP_ST16, "=120"}, {L3, 0x8fec, OP_ST8, "=120"},
    {L3, 0xafec, OP_CRC32, "0=012"}, {L3, 0xc7ec, OP_REMS, "0=12"}, {L3, 0xcfec, OP_REMU, "0=12"},
    {L3, 0x97ec, OP_ASHR, "0=1p"}, {L3, 0x9fec, OP_LDAW, "0=1i"}, {L3, 0xa7ec, OP_LDAW_BACK, "0=1i"},

    {L2, 0x017ec, OP_INIT, "=10l"}, {L2, 0x117ec, OP_GET_PS, "0=1"}, {L2, 0x01fec, OP_SET_PS, "=10"},
    {L2, 0x11fec, OP_GETD, "0=1"}, {L2, 0x12fec, OP_SETC, "=01"},

    {L4, 0x07e0, OP_CRC8, "30=312"}, {L4, 0x07f0, OP_MACCU, "03=1203"},
    {L4, 0x0fe0, OP_MACCS, "03=1203"}, {L5, 0x0000, OP_LDIVU, "03=412"},
    {L5, 0x0010, OP_LADD, "30=124"}, {L5, 0x0800, OP_LSUB, "30=124"},
    {L6, 0x0000, OP_LMUL, "03=1245"},

#if !HAS_DUAL_ISSUE
    {F2, 0x0000, OP_INIT_PC, "=10"}, {F2, 0x0800, OP_INIT, "=10d"}, {F2, 0x1000, OP_INIT, "=10s"},
    {F2, 0x1800, OP_INIT, "=10c"}, {F3, 0xb800, OP_INIT, "=210"},
    {L2, 0x007ec, OP_BITREV, "0=1"}, {L2, 0x107ec, OP_BYTEREV, "0=1"}, {L2, 0x00fec, OP_CLZ, "0=1"},
#else /* linsert, crcn, crc32_inc and elate are left out: no public source confirms what they do */
    {F2, 0x0000, OP_BYTEREV, "0=1"}, {F2, 0x0800, OP_CLZ, "0=1"}, {F2, 0x1000, OP_BITREV, "0=1"},
    {L2, 0x007ec, OP_INIT, "=10s"}, {L2, 0x107ec, OP_INIT_PC, "=10"}, {L2, 0x00fec, OP_INIT, "=10d"},
    {L3, 0xb7ec, OP_INIT, "=210"},
    {F0, 0x17ff, OP_NOTHING, "="}, {U6, 0x7f80, OP_DUALENTSP, "=i"}, {F1, 0x8fe0, OP_GETTIME, "0="},
    {L4, 0x27e0, OP_LDD, "30=12"}, {L4, 0x27f0, OP_LDD, "30=1u"}, {L3, 0xefec, OP_LDD, "10=si"},
    {L4, 0x17e0, OP_STD, "=1230"}, {L4, 0x17f0, OP_STD, "=1u30"}, {L3, 0xf7ec, OP_STD, "=si10"},
    {L5, 0x1800, OP_LEXTRACT, "0=312p"}, {L5, 0x0810, OP_XOR4, "0=1234"},
    {L3, 0x9fee, OP_ZIP, "01=01i"}, {L3, 0x9fed, OP_UNZIP, "01=01i"}, {L3, 0xe7ec, OP_LSATS, "01=012"},
#endif
#if HAS_CLS
    {F2, 0x2000, OP_CLS, "0=1"},
#endif
};
// clang-format on

typedef struct {
    format format;
    uint32_t base;
    uint32_t slots[6];
    unsigned count, size;
} fields;

/* Takes the operands out of a halfword that packs 0 to 3 of them. Returns how many. */
static unsigned unpack(uint32_t half, fields *f) {
    const uint32_t high = half >> 6 & 31;
    uint32_t *slot = f->slots + f->count;
    if (high < 27) {
        slot[0] = high % 3 * 4 + (half >> 4 & 3);
        slot[1] = high / 3 % 3 * 4 + (half >> 2 & 3);
        slot[2] = high / 9 * 4 + (half & 3);
        f->base = half & 0xf800;
        return 3;
    }
    if ((half & 0x07e0) != 0x07e0) {
        const uint32_t pair = high - (half & 0x20 ? 22 : 27);
        slot[0] = pair % 3 * 4 + (half >> 2 & 3);
        slot[1] = pair / 3 * 4 + (half & 3);
        f->base = half & 0xf810;
        return 2;
    }
    const unsigned has_operand = (half & 15) < 12;
    slot[0] = half & 15;
    f->base = has_operand ? half & 0xfff0 : half;
    return has_operand;
}

/* Reads a format that can have a prefix. Returns 0 if `half` is of another. */
static int read_immediate_form(uint32_t half, uint32_t prefix, fields *f) {
    const uint32_t top = half >> 11, reg = half >> 6 & 15;
    const uint32_t u6 = prefix << 6 | (half & 63);
    if (top >= 0x1a && top <= 0x1c) {
        *f = (fields){U10, half & 0xfc00, {prefix << 10 | (half & 1023)}, 1, 2};
    } else if ((top == 0x0e || top == 0x0f) && reg >= 12) {
        *f = (fields){U6, half & 0xffc0, {u6}, 1, 2};
    } else if ((top >= 0x0a && top <= 0x0f) || top == 0x1d) {
        *f = (fields){RU6, half & 0xfc00, {reg, u6}, 2, 2};
    } else {
        return 0;
    }
    return 1;
}

/* Returns 0 if the halfwords are in no format. */
static int read_fields(uint32_t first, uint32_t second, fields *f) {
    static const format short_formats[] = {F0, F1, F2, F3}, long_formats[] = {L3, L4, L5, L6};
    if (first >> 11 == 0x1e) {
        const int valid = !(first & 0x400) && read_immediate_form(second, first & 1023, f);
        f->size = 4;
        return valid;
    }
    if (read_immediate_form(first, 0, f)) {
        return 1;
    }
    f->count = unpack(first, f);
    f->format = short_formats[f->count];
    f->size = 2;
    if (first >> 11 != 0x1f) {
        return 1;
    }
    f->size = 4;
    if (f->count == 2) {
        f->format = L2;
        f->base = second | (first & 0x10) << 12;
        return 1;
    }
    const unsigned in_first = f->count, in_second = unpack(second, f);
    f->format = long_formats[in_second];
    f->count += in_second;
    return in_first == 3;
}

/* A distance counts units of `step` bytes from `next`. */
static uint8_t operand(char code, const fields *f, uint32_t next, uint32_t step,
                       instruction *result) {
    static const uint8_t bit_positions[] = {32, 1, 2, 3, 4, 5, 6, 7, 8, 16, 24, 32};
    const uint32_t last = f->count ? f->slots[f->count - 1] : 0;
    switch (code) {
    case 'b': return R11;
    case 'c': return CP;
    case 'd': return DP;
    case 's': return SP;
    case 'l': return LR;
    case 'i': result->immediate = last; return IMM;
    case 'u': result->immediate = f->slots[2]; return IMM;
    case 't': result->immediate = 1; return IMM;
    case 'p': result->immediate = bit_positions[last % 12]; return IMM;
    case '>': result->immediate = next + step * last; return IMM;
    case '<': result->immediate = next - step * last; return IMM;
    default: return (uint8_t)f->slots[code - '0'];
    }
}

static instruction decode_one(uint16_t first, uint16_t second, uint32_t pc, int is_dual) {
    instruction result = {0, OP_ILLEGAL, 2, 0, 0, {NONE, NONE}, {IMM, IMM, IMM, IMM}};
    fields f = {F0, 0, {0}, 0, 2};
    if (!read_fields(first, second, &f)) {
        return result;
    }
    result.size = (uint8_t)f.size;
    result.op = OP_NOT_SIMULATED;
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        if (encodings[i].format == f.format && encodings[i].base == f.base) {
            uint8_t *next_operand = result.d;
            for (const char *code = encodings[i].operands; *code; code++) {
                if (*code == '=') {
                    next_operand = result.s;
                } else {
                    *next_operand++ =
                        operand(*code, &f, pc + (is_dual ? 4 : f.size), is_dual ? 4 : 2, &result);
                }
            }
            result.op = (uint8_t)encodings[i].op;
        }
    }
    /* XS1 gives even `retsp 0` the memory stage. The later chips let it fetch its target. */
    const int is_loading_return = result.op == OP_RETSP && (result.immediate || !HAS_DUAL_ISSUE);
    result.uses_memory = (result.op >= OP_LDW && result.op <= OP_STD) || result.op == OP_ENTSP ||
                         result.op == OP_DUALENTSP || is_loading_return || result.op == OP_BL_TABLE;
    return result;
}

static int needs_memory_lane(const instruction *i) {
    return i->uses_memory || (i->op >= OP_BU && i->op <= OP_BL_TABLE) || i->op == OP_RETSP ||
           i->op == OP_SETSP;
}

static int needs_resource_lane(const instruction *i) {
    return i->op >= OP_WAITET && i->op <= OP_SSYNC;
}

void decode(instruction slot[2], uint16_t first, uint16_t second, uint32_t pc, int is_dual) {
    slot[0] = decode_one(first, second, pc, is_dual);
    if (!is_dual || slot[0].size == 4) {
        return;
    }
    slot[1] = decode_one(second, 0, pc, is_dual);
    if (slot[1].size == 4 || needs_memory_lane(slot) || needs_resource_lane(slot + 1)) {
        slot[0].op = OP_ILLEGAL;
    }
    slot[0].is_bundle = slot[0].uses_memory = 1;
    slot[0].size = 0;
    slot[1].size = 4;
}
