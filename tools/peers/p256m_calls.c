/* p256-m, as Mbed TLS carries it. Its points have no leading 4, and its nonces are random. */
#include "p256-m.h"
#include "peer.h"

int psa_generate_random(octet *bytes, size_t size) {
    return peer_fill(bytes, size);
}

void mbedtls_platform_zeroize(void *bytes, size_t size) {
    memset(bytes, 0, size);
}

int peer_keygen(octet *point, const octet *key) {
    point[0] = 4;
    return p256_public_from_private(point + 1, key);
}

int peer_ecdh(octet *secret, const octet *key, const octet *point) {
    return p256_ecdh_shared_secret(secret, key, point + 1);
}

int peer_sign(octet *signature, const octet *key, const octet *digest) {
    return p256_ecdsa_sign(signature, key, digest, SCALAR);
}

int peer_verify(const octet *point, const octet *digest, const octet *signature) {
    return p256_ecdsa_verify(signature, point + 1, digest, SCALAR);
}
