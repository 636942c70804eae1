/* SHA-256's schedule and whole rounds, of ecc_par_sha_parts.h, on XS1. */
#include "ecc_sha256_xcore.h"

#if ECC_XCORE_ASSEMBLY && !ECC_DUAL_ISSUE

#define zero r3
#define sum r4
#define x r5
#define y r6
#define high r7

/* A schedule's frame has every W, and 64 words above each may have its W + K. */
#define new r0
#define message r1
#define oldest r1 /* W of round t - 16 */
#define constant r2
#define READER sp[8]
#define LAST sp[10]
#define SCHEDULE_AT 12
#define SCHEDULE_FRAME 140 /* SCHEDULE_AT + 2 * 64 */

#define BEGIN ECC_ENTER(SCHEDULE_FRAME); ECC_FOR_SAVED_REGISTERS(stw); stw r0, READER
#define LEAVE ECC_FOR_SAVED_REGISTERS(ldw); retsp SCHEDULE_FRAME

/* Takes the block's own 16 words. The last argument passes on each W + K, which is in x. */
#define LOAD_MESSAGE(label, ...) \
    ldaw high, sp[SCHEDULE_AT]; ldc y, 16; .align 4; \
label: \
    ldw sum, message[0]; add message, message, 4; byterev sum, sum; \
    ldw x, constant[0]; add constant, constant, 4; stw sum, high[0]; add x, x, sum; __VA_ARGS__; \
    add high, high, 4; sub y, y, 1; bt y, label; \
    ldaw oldest, sp[SCHEDULE_AT]; ldaw x, sp[SCHEDULE_AT + 48]; stw x, LAST; ldc zero, 0; \
    LOAD_SMALL_SIGMAS

/* Makes the W of round t + i, and leaves its W + K in `new`. */
#define EXTEND(i) \
    ldw sum, oldest[i + 1]; shr y, sum, 3; SMALL_SIGMA(sum, r8, r9); \
    ldw new, oldest[i]; add new, new, x; ldw y, oldest[i + 9]; add new, new, y; \
    ldc high, i + 14; ldw sum, oldest[high]; shr y, sum, 8; shr y, y, 2; \
    SMALL_SIGMA(sum, r10, r11); \
    add new, new, x; ldc high, i + 16; stw new, oldest[high]; ldw y, constant[i]; add new, new, y
#define KEEP(i) ldc high, i + 16 + 64; stw new, oldest[high]

ECC_FUNCTION(ecc_par_sha256_schedule, SCHEDULE_FRAME)
    BEGIN
    ldaw x, sp[SCHEDULE_AT + 64]
    stw x, r3[0]
    ldc r8, 64
    LOAD_MESSAGE(.Lload_to_keep, stw x, high[r8])
.Lsignal:
    ldw x, READER; outct res[x], 1
    ldw y, LAST; eq y, y, oldest; bt y, .Lscheduled
    ldc x, 4 * 12; add x, x, oldest; stw x, END
    .align 4
.Lkeep:
    EXTEND(0); KEEP(0)
    EXTEND(1); KEEP(1)
    add constant, constant, 8; add oldest, oldest, 8; ldw y, END; eq y, y, oldest; bf y, .Lkeep
    bu .Lsignal
.Lscheduled:
    ldw x, READER; chkct res[x], 1
    LEAVE
ECC_END(ecc_par_sha256_schedule)

/* It sends each W + K over the link, which costs the rounds less than a copy of them all would. */
ECC_FUNCTION(ecc_par_sha256_feed, SCHEDULE_FRAME)
    BEGIN
    LOAD_MESSAGE(.Lload_to_send, out res[r0], x)
    .align 4
.Lsend:
    EXTEND(0); ldw y, READER; out res[y], new; add constant, constant, 4
    ldw y, LAST; add oldest, oldest, 4; eq y, y, oldest; bf y, .Lsend
    LEAVE
ECC_END(ecc_par_sha256_feed)

/* All of the rounds. */
#define pair r0
#define a r1
#define e r2
#define LINK sp[12]
#define FROM_LINK ldw x, LINK; in x, res[x]; mov x, x

ECC_FUNCTION(ecc_par_sha256_rounds, FRAME)
    ECC_ENTER(FRAME)
    ECC_FOR_SAVED_REGISTERS(stw)
    stw r0, STATE
    stw r1, LINK
    LOAD_STATE(.Lload_state)
    ldc zero, 0
    LOAD_SMALL_SIGMAS
    LOAD_BIG_SIGMAS
    ROUNDS(.Lround, FROM_LINK)
    ECC_FOR_SAVED_REGISTERS(ldw)
    retsp FRAME
ECC_END(ecc_par_sha256_rounds)

#endif
