/* What the sensor node and its gateway both do: agree a key on P-256, and prove who they are.
 *
 * Each sends a fresh public key. Then each signs its own role and both of those keys, so that a
 * signature is of no use in another session or from the other side. */
#ifndef HANDSHAKE_H
#define HANDSHAKE_H

#include "ecc.h"

enum { GATEWAY, NODE };
enum {
    KEY_SIZE = ECC_P256_PRIVATE_KEY_SIZE, /* a shared secret and a digest have that size too */
    POINT_SIZE = ECC_P256_PUBLIC_KEY_SIZE,
    ENTROPY_SIZE = ECC_P256_ENTROPY_SIZE,
    SIGNATURE_SIZE = ECC_P256_SIGNATURE_SIZE
};

/* Stands for what a device keeps in EEPROM or OTP, and for its random generator. */
typedef struct {
    uint8_t identity_key[KEY_SIZE], peer_identity[POINT_SIZE], entropy[ENTROPY_SIZE];
} provisions;

typedef struct {
    uint8_t reading[2], mac[KEY_SIZE];
} report;

/* The link, which each program supplies. */
static void send(const void *bytes, size_t size);
static void receive(void *bytes, size_t size);

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const ecc_status status = (call);                                                          \
        if (status != ECC_OK) {                                                                    \
            return status;                                                                         \
        }                                                                                          \
    } while (0)

static ecc_status handshake(uint8_t role, const provisions *own, uint8_t session_key[KEY_SIZE]) {
    struct {
        uint8_t signer, points[2][POINT_SIZE];
    } transcript;
    uint8_t key[KEY_SIZE], digest[KEY_SIZE], signature[SIGNATURE_SIZE];
    const uint8_t peer = role == NODE ? GATEWAY : NODE;

    TRY(ecc_generate_key(ECC_P256, key, KEY_SIZE, transcript.points[role], POINT_SIZE, own->entropy,
                         ENTROPY_SIZE));
    /* They take turns, so that neither has to listen while it speaks. */
    for (uint8_t turn = GATEWAY; turn <= NODE; turn++) {
        if (turn == role) {
            send(transcript.points[turn], POINT_SIZE);
        } else {
            receive(transcript.points[turn], POINT_SIZE);
        }
    }
    /* The shared secret takes the place of the fresh private key, which is then gone. */
    TRY(ecc_ecdh(ECC_P256, key, KEY_SIZE, key, KEY_SIZE, transcript.points[peer], POINT_SIZE));
    for (transcript.signer = GATEWAY; transcript.signer <= NODE; transcript.signer++) {
        TRY(ecc_hash(ECC_SHA256, digest, KEY_SIZE, &transcript.signer, sizeof transcript));
        if (transcript.signer == role) {
            TRY(ecc_sign(ECC_P256, signature, SIGNATURE_SIZE, own->identity_key, KEY_SIZE, digest,
                         KEY_SIZE, ECC_SHA256, NULL, 0));
            send(signature, SIGNATURE_SIZE);
        } else {
            receive(signature, SIGNATURE_SIZE);
            TRY(ecc_verify(ECC_P256, own->peer_identity, POINT_SIZE, digest, KEY_SIZE, signature,
                           SIGNATURE_SIZE));
        }
    }
    return ecc_hkdf(ECC_SHA256, session_key, KEY_SIZE, key, KEY_SIZE, NULL, 0, digest, KEY_SIZE);
}

#endif
