/* The xCORE end of ../sensor_node: it agrees a key with the node, and checks a reading under it.
 *
 * Standard input brings the provisions. After that, it and standard output stand for the link. */
#include <unistd.h>

#include "handshake.h"

#define SAY(text) (void)write(2, text "\n", sizeof(text))

static void send(const void *bytes, size_t size) {
    (void)write(1, bytes, size);
}

static void receive(void *bytes, size_t size) {
    if (read(0, bytes, size) != (ssize_t)size) {
        SAY("gateway: the node hung up");
        _exit(1);
    }
}

static ecc_status check(const report *received, const uint8_t *session_key) {
    uint8_t mac[KEY_SIZE], difference = 0;
    TRY(ecc_hmac(ECC_SHA256, mac, KEY_SIZE, session_key, KEY_SIZE, received->reading,
                 sizeof received->reading));
    for (size_t i = 0; i < KEY_SIZE; i++) { /* memcmp() would show where they differ */
        difference |= mac[i] ^ received->mac[i];
    }
    return difference ? ECC_ERROR_SIGNATURE_MISMATCH : ECC_OK;
}

int main(void) {
    provisions own;
    report received;
    uint8_t session_key[KEY_SIZE];
    receive(&own, sizeof own);
    if (handshake(GATEWAY, &own, session_key) != ECC_OK) {
        SAY("gateway: the handshake failed");
        return 1;
    }
    receive(&received, sizeof received);
    if (check(&received, session_key) != ECC_OK) {
        SAY("gateway: the reading is not the node's");
        return 1;
    }
    SAY("gateway: both signatures are good, and so is the reading under the agreed key");
    return 0;
}
