/* A SAM3X8E in Unicorn, with its cycles counted. Python defines FLASH_BASE, FLASH_BYTES, RAM_BASE
 * and RAM_BYTES. */
#ifndef CHIP_H
#define CHIP_H

#include <stdint.h>

enum { WATCH = 1, CYCLE_LIMIT, STACK_OVERRUN, BAD_ADDRESS, BAD_INSTRUCTION, ASLEEP, SERIAL_FAILED };

/* The marks of a halfword of code. FORCED says that its long multiply always has full operands. */
enum { WATCHED = 1, FORCED = 2 };

/* Sends a byte, or receives one if given -1. A negative result stops the run. */
typedef int serial_port(int byte);

typedef struct {
    uint64_t cycles;
    /* Hashes: of each instruction's address and cycles; of the addresses of data read from flash;
     * and of the operands of each divide and long multiply, but for full ones where it is FORCED.
     */
    uint64_t path, flash_reads, operands;
    uint32_t pc, stack_limit, lowest_sp, wait_states;
    uint32_t early_products; /* how often one that is FORCED was not full */
    uint8_t marks[FLASH_BYTES / 2];
    serial_port *serial;
} chip;

chip *chip_new(const uint8_t *flash, uint32_t size);
void chip_delete(chip *c);

/* From c->pc, until the cycle `end`. A mark at c->pc itself does not stop it. Returns the reason.
 */
int chip_run(chip *c, uint64_t end);

/* These two return 0 unless the address is bad. */
int chip_read(chip *c, uint32_t address, uint8_t *to, uint32_t size);
int chip_write(chip *c, uint32_t address, const uint8_t *from, uint32_t size);

/* r0 to r14, and as 15 the flags. */
uint32_t chip_register(chip *c, uint32_t number);
void chip_set_register(chip *c, uint32_t number, uint32_t value);

#endif
