/* Instructions in the form that the simulator executes. */
#ifndef XS1_DECODE_H
#define XS1_DECODE_H

#include <stdint.h>

/* Register numbers. IMM reads as the instruction's immediate; NONE takes unwanted results. */
enum { R11 = 11, CP, DP, SP, LR, IMM, NONE };

// clang-format off
typedef enum {
    OP_UNDECODED,
    /* d[0], d[1] = f(s[0..3]) */
    OP_ADD, OP_SUB, OP_SHL, OP_SHR, OP_ASHR, OP_EQ, OP_AND, OP_OR, OP_XOR, OP_ANDNOT, OP_LSS, OP_LSU,
    OP_MOV, OP_NOT, OP_NEG, OP_MKMSK, OP_SEXT, OP_ZEXT, OP_BITREV, OP_BYTEREV, OP_CLZ, OP_MUL,
    OP_LDAW, OP_LDAW_BACK, OP_LDA16, OP_LDA16_BACK, OP_LMUL, OP_LADD, OP_LSUB, OP_MACCU, OP_MACCS,
    OP_CRC32, OP_CRC8, OP_GET_ID, OP_GET_PS, OP_SET_PS, OP_GET_ED, OP_GETTIME, OP_NOTHING,
    OP_LEXTRACT, OP_XOR4, OP_ZIP, OP_UNZIP, OP_LSATS, OP_CLS,
    OP_DIVS, OP_DIVU, OP_REMS, OP_REMU, OP_LDIVU,
    /* s[0] is the base, s[1] the index and s[2] the value stored */
    OP_LDW, OP_LD16S, OP_LD8U, OP_STW, OP_ST16, OP_ST8,
    /* the same, for two words: d[0] and s[2] are the upper, d[1] and s[3] the lower */
    OP_LDD, OP_STD,
    /* s[0] is the target or the condition */
    OP_BU, OP_BT, OP_BF, OP_BL, OP_BRU, OP_BL_TABLE, OP_ECALLT, OP_ECALLF, OP_KCALL,
    OP_ENTSP, OP_DUALENTSP, OP_EXTSP, OP_RETSP, OP_SETSP,
    /* s[0] is the condition, or the bits of sr */
    OP_WAITET, OP_WAITEF, OP_CLRE, OP_SETSR, OP_CLRSR,
    /* s[0] is the resource and s[1] the value */
    OP_SETV, OP_SETEV, OP_EET, OP_EEF,
    OP_GETR, OP_FREER, OP_SETD, OP_GETD, OP_SETC, OP_OUT, OP_OUTT, OP_OUTCT, OP_IN, OP_INT, OP_INCT,
    OP_CHKCT, OP_TESTCT, OP_TESTWCT, OP_GETST, OP_INIT_PC, OP_INIT, OP_START, OP_FREET, OP_MSYNC, OP_MJOIN,
    OP_SSYNC,
    OP_NOT_SIMULATED, OP_ILLEGAL
} opcode;
// clang-format on

typedef struct {
    uint32_t immediate; /* scaled, and made absolute if it is relative to the pc */
    uint8_t op, size, uses_memory;
    uint8_t is_bundle; /* it is in the resource lane, and its partner is the next in the array */
    uint8_t d[2], s[4];
} instruction;

/* What one slot issues. Of a bundle, slot[0] has no size and fetches nothing, and slot[1] stands
 * for the whole word. Otherwise slot[1] is not written. */
void decode(instruction slot[2], uint16_t first, uint16_t second, uint32_t pc, int is_dual);

#endif
