/* The interface of chip.c, which simulator.py mirrors. */
#ifndef CHIP_H
#define CHIP_H

#include <stdint.h>

enum { WATCH = 1, CYCLE_LIMIT, STACK_OVERRUN, CRASH, ASLEEP, SENT, RECEIVING };

typedef struct {
    uint64_t cycles, trace;
    uint32_t pc, stack_limit, lowest_sp;
    uint8_t serial_byte, has_input;
    uint8_t *data;
    uint8_t watched[1 << 16]; /* by word of flash */
    struct avr_t *avr;
    int has_sent;
} chip;

chip *chip_new(uint8_t *flash, uint32_t size);
void chip_delete(chip *self);
int chip_run(chip *self, uint64_t cycle_limit);

#endif
