/* Start-up, exit and the serial port, for the simulator. It sets up no clock and no pin.
 * Names are in brackets where newlib has a macro. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UART_RECEIVE (*(volatile uint32_t *)0x400e0818)
#define UART_SEND (*(volatile uint32_t *)0x400e081c)
#define REPLACEABLE __attribute__((weak))

extern char _data[], _data_end[], _data_in_flash[], _end[], _stack_top[];
extern void (*const _constructors[])(void), (*const _constructors_end[])(void);
int main(void);

/* The simulator stops here. */
__attribute__((naked, noreturn, noinline)) void _exit(__attribute__((unused)) int status) {
    __asm__("b .");
}

REPLACEABLE void exit(int status) {
    _exit(status);
}

REPLACEABLE void abort(void) {
    __builtin_trap();
}

void _start(void) {
    memcpy(_data, _data_in_flash, (uintptr_t)_data_end - (uintptr_t)_data);
    memset(_data_end, 0, (uintptr_t)_end - (uintptr_t)_data_end);
    for (void (*const *next)(void) = _constructors; next != _constructors_end; next++) {
        (*next)();
    }
    _exit(main());
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void);
} vectors = {_stack_top, _start};

REPLACEABLE int(getchar)(void) {
    return (int)UART_RECEIVE;
}

REPLACEABLE int(putchar)(int c) {
    return (int)(UART_SEND = (unsigned char)c);
}

REPLACEABLE int puts(const char *text) {
    while (*text) {
        (putchar)(*text++);
    }
    return (putchar)('\n');
}
