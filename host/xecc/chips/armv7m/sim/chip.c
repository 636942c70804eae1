#include "chip.h"

#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>

#include "timing.h"

#define CONTROLLERS 0x400e0000U /* the UART, and the clocks, pins and watchdog that it needs */
#define DEBUG_UNITS 0xe0000000U
enum { CONTROLLERS_BYTES = 0x2000, UART_STATUS = 0x814, UART_RECEIVE = 0x818, UART_SEND = 0x81c };
enum { UART_ALL_READY = 0x203, LONGEST_PUSH = 56 };
enum { DEBUG_BYTES = 0x10000, DWT_CONTROL = 0x1000, CYCCNT = 0x1004, DEMCR = 0xedfc };

typedef struct {
    chip shown;
    uc_engine *engine;
    pipeline pipeline;
    uint64_t end, counter_start;
    uint32_t following;    /* the address after the last instruction */
    unsigned conditionals; /* how many instructions of an IT block are to come */
    int reason;
    bool is_resuming;
    uint8_t flash[FLASH_BYTES + 2];
    instruction decoded[FLASH_BYTES / 2];
} machine;

static int register_id(uint32_t number) {
    const int others[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_APSR};
    return number < SP ? UC_ARM_REG_R0 + (int)number : others[number - SP];
}

uint32_t chip_register(chip *c, uint32_t number) {
    uint32_t value = 0;
    uc_reg_read(((machine *)c)->engine, register_id(number), &value);
    return value;
}

void chip_set_register(chip *c, uint32_t number, uint32_t value) {
    uc_reg_write(((machine *)c)->engine, register_id(number), &value);
}

int chip_read(chip *c, uint32_t address, uint8_t *to, uint32_t size) {
    return (int)uc_mem_read(((machine *)c)->engine, address, to, size);
}

int chip_write(chip *c, uint32_t address, const uint8_t *from, uint32_t size) {
    return (int)uc_mem_write(((machine *)c)->engine, address, from, size);
}

static void mix(uint64_t *hash, uint64_t value) {
    *hash = (*hash ^ *hash >> 29 ^ value) * 0x9e3779b97f4a7c15U;
}

static void stop(machine *m, int reason) {
    m->reason = m->reason ? m->reason : reason;
    uc_emu_stop(m->engine);
}

static const instruction *instruction_at(machine *m, uint32_t address) {
    instruction *found = m->decoded + (address - FLASH_BASE) / 2;
    if (!found->size) {
        const uint8_t *b = m->flash + (address - FLASH_BASE);
        *found = decode(b[0] | (unsigned)b[1] << 8, b[2] | (unsigned)b[3] << 8);
    }
    return found;
}

static void spend(machine *m, uint32_t address, const instruction *i, unsigned cycles) {
    chip *c = &m->shown;
    c->cycles += timing_fetch(&m->pipeline, address, c->cycles, c->wait_states);
    c->cycles += timing_fetch(&m->pipeline, address + i->size - 1, c->cycles, c->wait_states);
    c->cycles += cycles;
    mix(&c->path, (uint64_t)cycles << 32 | address);
    m->following = address + i->size;
}

/* Unicorn reports neither a taken branch nor what an IT block skips, so both are found from the gap
 * between the last instruction and the one at `address`. */
static void catch_up(machine *m, uint32_t address) {
    const instruction last = m->pipeline.last;
    const bool may_branch = last.kind == BRANCH || last.kind == JUMP || last.writes >> PC;
    if (may_branch && (address != m->following || last.kind != BRANCH)) {
        m->shown.cycles += timing_refill(&m->pipeline, instruction_at(m, address), address);
    }
    for (; m->conditionals && address != m->following; m->conditionals--) {
        const instruction *skipped = instruction_at(m, m->following);
        spend(m, m->following, skipped, timing_skip(&m->pipeline, skipped));
    }
    if (last.writes >> SP & 1) {
        const uint32_t sp = chip_register(&m->shown, SP);
        m->shown.lowest_sp = sp < m->shown.lowest_sp ? sp : m->shown.lowest_sp;
    }
}

/* Unicorn's own hook on reads would be simpler, but it corrupts the state of an IT block. */
static void note_flash_reads(machine *m, uint32_t address, const instruction *load) {
    chip *c = &m->shown;
    const uint32_t pc = (address + 4) & (load->kind == TABLE ? ~0U : ~3U);
    uint32_t at = (load->first == PC ? pc : chip_register(c, load->first)) + (uint32_t)load->offset;
    at += load->second == PC ? 0 : chip_register(c, load->second) << load->shift;
    for (int left = load->count ? load->count : 1; left && at - FLASH_BASE < FLASH_BYTES; left--) {
        c->cycles += timing_read(&m->pipeline, at, c->wait_states);
        mix(&c->flash_reads, at);
        at += 4;
    }
}

static int reason_to_stop(const machine *m, uint32_t address) {
    const chip *c = &m->shown;
    if (c->lowest_sp < c->stack_limit) {
        return STACK_OVERRUN;
    }
    if (c->marks[(address - FLASH_BASE) / 2] & WATCHED && !m->is_resuming) {
        return WATCH;
    }
    return c->cycles >= m->end ? CYCLE_LIMIT : 0;
}

static void before_instruction(uc_engine *engine, uint64_t at, uint32_t size, void *context) {
    machine *m = context;
    chip *c = &m->shown;
    const uint32_t address = c->pc = (uint32_t)at;
    (void)engine, (void)size;
    catch_up(m, address);
    const int reason = m->conditionals ? 0 : reason_to_stop(m, address); /* it cannot stop there */
    if (reason) {
        m->following = address;
        stop(m, reason);
        return;
    }
    const instruction *next = instruction_at(m, address);
    uint32_t a = 0, b = 0;
    if (next->kind >= SMULL) {
        a = chip_register(c, next->first);
        b = chip_register(c, next->second);
        const bool is_forced = c->marks[(address - FLASH_BASE) / 2] & FORCED;
        const bool is_unsigned_product = next->kind == UMULL || next->kind == UMLAL;
        if (!(is_forced && is_unsigned_product && timing_has_full_operands(a, b))) {
            c->early_products += is_forced;
            mix(&c->operands, (uint64_t)a << 32 | b);
        }
    }
    spend(m, address, next, timing_issue(&m->pipeline, next, a, b));
    if (next->loads && next->first != SP) {
        note_flash_reads(m, address, next);
    }
    m->conditionals = next->kind == IF_THEN ? next->count : m->conditionals - !!m->conditionals;
    m->is_resuming = false;
}

static uint64_t use_serial(machine *m, int byte) {
    const int result = m->shown.serial(byte);
    if (result < 0) {
        stop(m, SERIAL_FAILED);
    }
    return (uint8_t)result;
}

static uint64_t read_controller(uc_engine *engine, uint64_t offset, unsigned size, void *context) {
    (void)engine, (void)size;
    if (offset != UART_STATUS && offset != UART_RECEIVE) {
        stop(context, BAD_ADDRESS);
    }
    return offset == UART_RECEIVE ? use_serial(context, -1) : UART_ALL_READY;
}

static void write_controller(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                             void *context) {
    (void)engine, (void)size;
    if (offset == UART_SEND) {
        use_serial(context, (uint8_t)value);
    }
}

/* The cycle counter always runs, so the two registers that enable it do nothing. */
static uint64_t read_debug(uc_engine *engine, uint64_t offset, unsigned size, void *context) {
    machine *m = context;
    (void)engine, (void)size;
    if (offset != CYCCNT && offset != DWT_CONTROL && offset != DEMCR) {
        stop(m, BAD_ADDRESS);
    }
    return offset == CYCCNT ? (uint32_t)(m->shown.cycles - m->counter_start) : 0;
}

static void write_debug(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                        void *context) {
    machine *m = context;
    (void)read_debug(engine, offset, size, m);
    if (offset == CYCCNT) {
        m->counter_start = m->shown.cycles - value;
    }
}

chip *chip_new(const uint8_t *flash, uint32_t size) {
    machine *m = calloc(1, sizeof *m);
    if (!m || size > FLASH_BYTES ||
        uc_open(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS, &m->engine)) {
        free(m);
        return NULL;
    }
    uc_engine *e = m->engine;
    uc_hook hook;
    memcpy(m->flash, flash, size);
    if (uc_ctl_set_cpu_model(e, UC_CPU_ARM_CORTEX_M3) || uc_ctl_set_tcg_buffer_size(e, 32 << 20) ||
        uc_mem_map(e, FLASH_BASE, FLASH_BYTES, UC_PROT_READ | UC_PROT_EXEC) ||
        uc_mem_write(e, FLASH_BASE, flash, size) ||
        uc_mem_map(e, RAM_BASE, RAM_BYTES, UC_PROT_READ | UC_PROT_WRITE) ||
        uc_mmio_map(e, CONTROLLERS, CONTROLLERS_BYTES, read_controller, m, write_controller, m) ||
        uc_mmio_map(e, DEBUG_UNITS, DEBUG_BYTES, read_debug, m, write_debug, m) ||
        uc_hook_add(e, &hook, UC_HOOK_CODE, (void *)before_instruction, m, FLASH_BASE,
                    FLASH_BASE + FLASH_BYTES - 1)) {
        chip_delete(&m->shown);
        return NULL;
    }
    return &m->shown;
}

void chip_delete(chip *c) {
    uc_close(((machine *)c)->engine);
    free(c);
}

int chip_run(chip *c, uint64_t end) {
    machine *m = (machine *)c;
    if (c->pc != m->following) { /* the host has moved it, and no buffer holds anything of use */
        m->pipeline = (pipeline){0};
    }
    m->end = end;
    m->reason = 0;
    m->is_resuming = true;
    const uc_err error = uc_emu_start(m->engine, c->pc | 1, 0, 0, 0);
    if (m->reason || !error) {
        return m->reason ? m->reason : ASLEEP;
    }
    if (error == UC_ERR_WRITE_UNMAPPED && chip_register(c, SP) < c->stack_limit + LONGEST_PUSH) {
        return STACK_OVERRUN;
    }
    const bool is_trap = error == UC_ERR_INSN_INVALID || error == UC_ERR_EXCEPTION;
    return is_trap ? BAD_INSTRUCTION : BAD_ADDRESS;
}
