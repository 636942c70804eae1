/* A sensor node on an ATmega128 or an Arduino Due. It agrees a key with ../sensor_gateway, and
 * sends a reading under it.
 *
 * The serial port brings the provisions, and is then the link. The exit status is an ecc_status. */
#include "../sensor_gateway/handshake.h"

#ifdef __AVR__
#include "atmega128.h"
#else
#include "due.h"
#endif

static void send(const void *bytes, size_t size) {
    for (const uint8_t *next = bytes; size > 0; size--) {
        serial_send(*next++);
    }
}

static void receive(void *bytes, size_t size) {
    for (uint8_t *next = bytes; size > 0; size--) {
        *next++ = serial_receive();
    }
}

int main(void) {
    provisions own;
    report sent = {{21, 5}, {0}}; /* stands for a thermometer */
    uint8_t session_key[KEY_SIZE];
    serial_open();
    receive(&own, sizeof own);
    TRY(handshake(NODE, &own, session_key));
    TRY(ecc_hmac(ECC_SHA256, sent.mac, KEY_SIZE, session_key, KEY_SIZE, sent.reading,
                 sizeof sent.reading));
    send(&sent, sizeof sent);
    return ECC_OK;
}
