/* The UART of an Arduino Due's SAM3X8E, on pins PA8 and PA9. The clock stays at its first 4 MHz. */
#ifndef DUE_H
#define DUE_H

#include <stdint.h>

#define PERIPHERAL(offset) (((volatile uint32_t *)0x400e0000)[(offset) / 4])
enum { PMC_PCER0 = 0x610, PIOA_PDR = 0xe04, WDT_MR = 0x1a54 };
enum { UART_CR = 0x800, UART_MR = 0x804, UART_SR = 0x814, UART_RHR = 0x818, UART_THR = 0x81c };
enum { UART_BRGR = 0x820, DIVISOR_FOR_19200_BAUD = 13, RXRDY = 1, TXRDY = 2 };

static inline void serial_open(void) {
    PERIPHERAL(WDT_MR) = 1U << 15;   /* no watchdog */
    PERIPHERAL(PMC_PCER0) = 1U << 8; /* the UART's clock */
    PERIPHERAL(PIOA_PDR) = 3U << 8;  /* its pins */
    PERIPHERAL(UART_MR) = 4U << 9;   /* no parity */
    PERIPHERAL(UART_BRGR) = DIVISOR_FOR_19200_BAUD;
    PERIPHERAL(UART_CR) = 1U << 4 | 1U << 6; /* receive and send */
}

static inline void serial_send(uint8_t byte) {
    while (!(PERIPHERAL(UART_SR) & TXRDY)) {
    }
    PERIPHERAL(UART_THR) = byte;
}

static inline uint8_t serial_receive(void) {
    while (!(PERIPHERAL(UART_SR) & RXRDY)) {
    }
    return (uint8_t)PERIPHERAL(UART_RHR);
}

#endif
