/* The groups are those of the ARMv7-M Architecture Reference Manual, A5.2 and A5.3. */
#include "decode.h"

static uint16_t bit(unsigned number) {
    return (uint16_t)(1U << number);
}

static instruction simple(uint16_t writes) {
    return (instruction){.kind = SIMPLE, .writes = writes};
}

static instruction single(bool loads, unsigned data, unsigned base, int offset) {
    return (instruction){.kind = loads ? LOAD : STORE,
                         .writes = loads ? bit(data) : 0,
                         .addresses = bit(base),
                         .first = (uint8_t)base,
                         .second = PC,
                         .loads = loads,
                         .offset = (int16_t)offset};
}

static instruction indexed(bool loads, unsigned data, unsigned base, unsigned index,
                           unsigned shift) {
    instruction made = single(loads, data, base, 0);
    made.kind = loads ? LOAD : STORE_INDEXED;
    made.addresses |= bit(index);
    made.second = (uint8_t)index;
    made.shift = (uint8_t)shift;
    return made;
}

static instruction transfer(bool loads, unsigned list, unsigned base, bool writes_base) {
    instruction made = single(loads, 0, base, 0);
    made.kind = TRANSFER;
    made.count = (uint8_t)__builtin_popcount(list);
    made.writes = (uint16_t)((loads ? list : 0) | (writes_base ? bit(base) : 0));
    made.writes_base = writes_base;
    return made;
}

static instruction miscellaneous(unsigned op) {
    if ((op & 0x0f00) == 0) {
        return simple(bit(SP));
    }
    if ((op & 0x0500) == 0x0100) { /* CBZ and CBNZ */
        return (instruction){.kind = BRANCH};
    }
    if ((op & 0x0600) == 0x0400) {
        const bool pops = op & 0x0800;
        return transfer(pops, (op & 0xff) | (op & 0x100 ? bit(pops ? PC : LR) : 0), SP, true);
    }
    if ((op & 0x0f00) == 0x0f00 && (op & 15)) {
        return (instruction){.kind = IF_THEN, .count = (uint8_t)(4 - __builtin_ctz(op))};
    }
    return simple((op & 0x0700) == 0x0200 ? bit(op & 7) : 0); /* extensions and reversals */
}

static instruction on_registers(unsigned op) {
    if (!(op & 0x0400)) { /* TST, CMP and CMN have no result */
        const unsigned code = op >> 6 & 15;
        return simple(code == 8 || code == 10 || code == 11 ? 0 : bit(op & 7));
    }
    const unsigned code = op >> 8 & 3, result = (op >> 4 & 8) | (op & 7);
    if (code == 3 || (code != 1 && result == PC)) {
        return (instruction){.kind = JUMP};
    }
    return simple(code == 1 ? 0 : bit(result));
}

static instruction narrow(unsigned op) {
    const unsigned low = op & 7, base = op >> 3 & 7, upper = op >> 8 & 7;
    const int offset = (int)(op >> 6 & 31), long_offset = (int)(op & 0xff);
    const bool loads = op & 0x0800;
    switch (op >> 12) {
    case 0:
    case 1: return simple(bit(low));
    case 2:
    case 3: return simple(op >> 11 == 5 ? 0 : bit(upper));
    case 4: return loads ? single(true, upper, PC, 4 * long_offset) : on_registers(op);
    case 5: return indexed((op >> 9 & 7) > 2, low, base, op >> 6 & 7, 0);
    case 6: return single(loads, low, base, 4 * offset);
    case 7: return single(loads, low, base, offset);
    case 8: return single(loads, low, base, 2 * offset);
    case 9: return single(loads, upper, SP, 4 * long_offset);
    case 10: return simple(bit(upper));
    case 11: return miscellaneous(op);
    case 12: return transfer(loads, op & 0xff, upper, true);
    default: return (instruction){.kind = BRANCH};
    }
}

static int signed_by(bool adds, unsigned offset) {
    return adds ? (int)offset : -(int)offset;
}

static instruction wide_single(unsigned high, unsigned low) {
    const unsigned base = high & 15, data = low >> 12;
    const bool loads = high & 0x10;
    if ((high & 0x80) || base == PC) {
        return single(loads, data, base, signed_by(high & 0x80, low & 0xfff));
    }
    if (!(low & 0x0800)) {
        return indexed(loads, data, base, low & 15, low >> 4 & 3);
    }
    const int offset = low & 0x0400 ? signed_by(low & 0x0200, low & 0xff) : 0;
    instruction made = single(loads, data, base, offset);
    made.writes_base = low & 0x0100;
    made.writes |= made.writes_base ? bit(base) : 0;
    return made;
}

static instruction product(unsigned high, unsigned low) {
    static const kind KINDS[8] = {SMULL, SDIV, UMULL, UDIV, SMLAL, SIMPLE, UMLAL, SIMPLE};
    instruction made = simple(bit(low >> 8 & 15));
    if (high & 0x80) {
        made.kind = KINDS[high >> 4 & 7];
        made.writes |= low >> 12 == PC ? 0 : bit(low >> 12);
        made.first = high & 15;
        made.second = low & 15;
    } else if (low >> 12 != PC) {
        made.kind = ACCUMULATE;
    }
    return made;
}

static instruction wide(unsigned high, unsigned low) {
    const unsigned base = high & 15, result = low >> 8 & 15;
    const bool loads = high & 0x10;
    if ((high & 0xfe40) == 0xe800) {
        instruction many = transfer(loads, low, base, high & 0x20);
        many.offset = (int16_t)(high & 0x0100 ? -4 * many.count : 0);
        return many;
    }
    if ((high & 0xfff0) == 0xe8d0 && !(low & 0xe0)) {
        instruction table = indexed(true, PC, base, low & 15, low >> 4 & 1);
        table.kind = TABLE;
        return table;
    }
    if ((high & 0xff60) == 0xe840) { /* LDREX and STREX */
        return single(loads, low >> 12, base, 0);
    }
    if ((high & 0xfe40) == 0xe840) {
        instruction pair = transfer(loads, bit(low >> 12) | bit(result), base, high & 0x20);
        pair.count = 2; /* STRD may store one register twice */
        pair.offset = (int16_t)(high & 0x0100 ? signed_by(high & 0x80, 4 * (low & 0xff)) : 0);
        return pair;
    }
    if ((high & 0xf800) == 0xf000 && (low & 0x8000)) {
        const bool is_branch = (low & 0x5000) || (high & 0x0380) != 0x0380;
        return is_branch ? (instruction){.kind = BRANCH} : simple(0);
    }
    if ((high & 0xfe00) == 0xf800) {
        return wide_single(high, low);
    }
    if ((high & 0xff00) == 0xfb00) {
        return product(high, low);
    }
    return simple(result == PC ? 0 : bit(result)); /* PC stands for no result */
}

instruction decode(unsigned high, unsigned low) {
    const bool is_wide = high >= 0xe800;
    instruction made = is_wide ? wide(high, low) : narrow(high);
    made.size = is_wide ? 4 : 2;
    return made;
}
