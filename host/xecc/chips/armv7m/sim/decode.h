/* What the timing model needs to know of a Thumb instruction. Unicorn works out its result. */
#ifndef DECODE_H
#define DECODE_H

#include <stdbool.h>
#include <stdint.h>

enum { SP = 13, LR = 14, PC = 15 };

typedef enum {
    SIMPLE, /* data processing, MUL and hints */
    IF_THEN,
    LOAD,
    STORE,         /* with an immediate offset */
    STORE_INDEXED, /* with a register for its offset */
    TRANSFER,      /* of `count` registers: LDM, STM, PUSH, POP, LDRD and STRD */
    BRANCH,        /* to a fixed place, if it is taken */
    JUMP,          /* to a register */
    TABLE,
    ACCUMULATE, /* MLA and MLS */
    /* The time of the rest depends on the registers `first` and `second`. */
    SMULL,
    SDIV,
    UMULL,
    UDIV,
    SMLAL,
    UMLAL
} kind;

typedef struct {
    uint16_t writes, addresses; /* a bit for each register that it sets, or takes an address from */
    uint8_t size;               /* in bytes; 0 if it has not been decoded */
    uint8_t kind, count, first, second;
    bool writes_base;
    /* It loads from first + offset + (second << shift), where `second` counts only if it is not PC.
     * Several registers come from that address up. */
    bool loads;
    uint8_t shift;
    int16_t offset;
} instruction;

/* `low` is the next halfword, which a short instruction ignores. */
instruction decode(unsigned high, unsigned low);

#endif
