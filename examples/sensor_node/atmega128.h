/* USART0 of an ATmega128. */
#ifndef ATMEGA128_H
#define ATMEGA128_H

#include <avr/io.h>

enum { DIVISOR_FOR_38400_BAUD = 25 }; /* at 16 MHz */

static inline void serial_open(void) {
    UBRR0L = DIVISOR_FOR_38400_BAUD;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
}

static inline void serial_send(uint8_t byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

static inline uint8_t serial_receive(void) {
    loop_until_bit_is_set(UCSR0A, RXC0);
    return UDR0;
}

#endif
