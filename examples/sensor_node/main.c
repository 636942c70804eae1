/* An ATmega128 sensor node. It agrees a key with ../sensor_gateway, and sends a reading under it.
 *
 * USART0 brings the provisions, and is then the link. The exit status is an ecc_status. */
#include <avr/io.h>

#include "../sensor_gateway/handshake.h"

enum { DIVISOR_FOR_38400_BAUD = 25 }; /* at 16 MHz */

static void send(const void *bytes, size_t size) {
    for (const uint8_t *next = bytes; size > 0; size--) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = *next++;
    }
}

static void receive(void *bytes, size_t size) {
    for (uint8_t *next = bytes; size > 0; size--) {
        loop_until_bit_is_set(UCSR0A, RXC0);
        *next++ = UDR0;
    }
}

int main(void) {
    provisions own;
    report sent = {{21, 5}, {0}}; /* stands for a thermometer */
    uint8_t session_key[KEY_SIZE];
    UBRR0L = DIVISOR_FOR_38400_BAUD;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
    receive(&own, sizeof own);
    TRY(handshake(NODE, &own, session_key));
    TRY(ecc_hmac(ECC_SHA256, sent.mac, KEY_SIZE, session_key, KEY_SIZE, sent.reading,
                 sizeof sent.reading));
    send(&sent, sizeof sent);
    return ECC_OK;
}
