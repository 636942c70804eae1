/* The calls that each other library is put behind. They do the work of ours, from bytes to bytes,
 * and return 0 for success. A P-256 point is uncompressed, and a signature is r and then s. */
#ifndef PEER_H
#define PEER_H

#include <stddef.h>
#include <string.h>

enum { SCALAR = 32, POINT = 65, SIGNATURE = 64 };

typedef unsigned char octet;

int peer_keygen(octet *point, const octet *key);
int peer_ecdh(octet *secret, const octet *key, const octet *point);
int peer_sign(octet *signature, const octet *key, const octet *digest);
int peer_verify(const octet *point, const octet *digest, const octet *signature);
int peer_x25519_keygen(octet *point, const octet *key);
int peer_x25519_ecdh(octet *secret, const octet *key, const octet *point);

/* It is not random, so that a library that asks for random bytes is hardly charged for them. */
static inline int peer_fill(octet *bytes, size_t size) {
    static unsigned state = 1;
    while (size-- > 0) {
        state = state * 1664525 + 1013904223;
        *bytes++ = (octet)(state >> 24);
    }
    return 0;
}

#endif
