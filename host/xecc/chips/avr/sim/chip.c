/* Steps simavr's ATmega128 one instruction at a time, and observes it for simulator.py. */
#include <stdlib.h>
#include <string.h>

#include <sim_avr.h>

#include "chip.h"

enum { STATUS_REGISTER = 0x2b, DATA_REGISTER = 0x2c, ALWAYS_READY = 0xe0 }; /* of USART0 */

static uint8_t read_serial(avr_t *avr, avr_io_addr_t address, void *context) {
    chip *self = context;
    if (address == STATUS_REGISTER) {
        return avr->data[address] | ALWAYS_READY;
    }
    self->has_input = 0;
    return self->serial_byte;
}

static void write_serial(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    chip *self = context;
    (void)avr;
    (void)address;
    self->serial_byte = value;
    self->has_sent = 1;
}

static void stay_quiet(avr_t *avr, int level, const char *format, va_list arguments) {
    (void)avr;
    (void)level;
    (void)format;
    (void)arguments;
}

static void never_wait(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr;
    (void)cycles;
}

chip *chip_new(uint8_t *flash, uint32_t size) {
    avr_global_logger_set(stay_quiet);
    chip *self = calloc(1, sizeof *self);
    avr_t *avr = self ? avr_make_mcu_by_name("atmega128") : NULL;
    /* simavr reports an access beyond RAM, but still makes it, so it gets all 64 KB. */
    uint8_t *data = avr && !avr_init(avr) ? calloc(1, 1 << 16) : NULL;
    if (!data) {
        free(self);
        return NULL;
    }
    memcpy(data, avr->data, avr->ramend + 1U);
    free(avr->data);
    avr->data = self->data = data;
    avr->sleep = never_wait;
    avr_loadcode(avr, flash, size, 0);
    for (int address = STATUS_REGISTER; address <= DATA_REGISTER; address++) {
        avr->io[AVR_DATA_TO_IO(address)].r.c = read_serial;
        avr->io[AVR_DATA_TO_IO(address)].r.param = self;
    }
    avr->io[AVR_DATA_TO_IO(DATA_REGISTER)].w.c = write_serial;
    avr->io[AVR_DATA_TO_IO(DATA_REGISTER)].w.param = self;
    self->avr = avr;
    self->lowest_sp = avr->ramend;
    return self;
}

void chip_delete(chip *self) {
    avr_terminate(self->avr);
    free(self->avr);
    free(self);
}

static unsigned word_at(const avr_t *avr, uint32_t address) {
    return avr->flash[address] | (unsigned)avr->flash[address + 1] << 8;
}

/* `in` or `lds` from the serial port's data register. */
static int is_receiving(const avr_t *avr, unsigned opcode) {
    return (opcode & 0xfe0f) == (0xb000 | (DATA_REGISTER - 0x20)) ||
           ((opcode & 0xfe0f) == 0x9000 && word_at(avr, avr->pc + 2) == DATA_REGISTER);
}

/* A branch, jump, call or return. A skip is none: over one cycle's work, it takes the same time. */
static int is_transfer(unsigned opcode) {
    return opcode >> 11 == 0x1e || opcode >> 13 == 6 || (opcode & 0xfe0c) == 0x940c ||
           (opcode & 0xfeef) == 0x9409 || (opcode & 0xffef) == 0x9508;
}

static int step(chip *self) {
    avr_t *avr = self->avr;
    if (avr->pc + 2 > avr->flashend) {
        return CRASH;
    }
    const unsigned opcode = word_at(avr, avr->pc);
    if (!self->has_input && is_receiving(avr, opcode)) {
        return RECEIVING;
    }
    const int state = avr_run(avr);
    if (is_transfer(opcode)) {
        self->trace = (self->trace ^ avr->pc) * 0x100000001b3;
    }
    /* The stack pointer is set in halves, so only a push or a call shows its true value. */
    if ((opcode & 0xfe0f) == 0x920f || is_transfer(opcode)) {
        const uint32_t sp = avr->data[R_SPL] | (uint32_t)avr->data[R_SPH] << 8;
        self->lowest_sp = sp < self->lowest_sp ? sp : self->lowest_sp;
        if (sp + 1 < self->stack_limit) {
            return STACK_OVERRUN;
        }
    }
    if (state == cpu_Crashed || state == cpu_Done) {
        return state == cpu_Done ? ASLEEP : CRASH;
    }
    return self->has_sent ? SENT : self->watched[avr->pc / 2 & 0xffff] ? WATCH : 0;
}

int chip_run(chip *self, uint64_t cycle_limit) {
    int reason = 0;
    self->avr->pc = self->pc;
    self->has_sent = 0;
    while (!reason) {
        self->pc = self->avr->pc;
        reason = self->avr->cycle < cycle_limit ? step(self) : CYCLE_LIMIT;
    }
    self->pc = reason == CRASH ? self->pc : self->avr->pc;
    self->cycles = self->avr->cycle;
    for (int bit = 7; bit >= 0; bit--) { /* simavr keeps the flags apart from the memory */
        self->data[R_SREG] = (uint8_t)(self->data[R_SREG] << 1 | !!self->avr->sreg[bit]);
    }
    return reason;
}
