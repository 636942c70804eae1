/* The cycles of a Cortex-M3, by Arm's manual (DDI 0337). docs/cortex-m3.md lists the rules. */
#ifndef TIMING_H
#define TIMING_H

#include "decode.h"

/* What an instruction leaves behind that matters to the next. */
typedef struct {
    instruction last;
    uint32_t code_line, data_line; /* the lines of flash in its two buffers */
    uint64_t next_line_at;         /* the cycle at which the line after code_line has come */
} pipeline;

/* `a` and `b` are the values of next->first and next->second. It makes `next` the last. */
unsigned timing_issue(pipeline *p, const instruction *next, uint32_t a, uint32_t b);
/* For one whose condition in an IT block failed. */
unsigned timing_skip(pipeline *p, const instruction *next);
/* The cycles more if the last instruction went to `target`, at that address. */
unsigned timing_refill(pipeline *p, const instruction *target, uint32_t address);

/* The cycles more for flash that has `waits` wait states: to run code at `address`, or read it. */
unsigned timing_fetch(pipeline *p, uint32_t address, uint64_t now, unsigned waits);
unsigned timing_read(pipeline *p, uint32_t address, unsigned waits);

/* Neither half of either operand is zero. An unsigned long multiply then takes its longest. */
bool timing_has_full_operands(uint32_t a, uint32_t b);

#endif
