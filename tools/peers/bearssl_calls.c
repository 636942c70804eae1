/* BearSSL's fastest code for a 32-bit core. Its signing follows RFC 6979. */
#include "bearssl.h"
#include "peer.h"

int peer_keygen(octet *point, const octet *key) {
    return br_ec_p256_m31.mulgen(point, key, SCALAR, BR_EC_secp256r1) != POINT;
}

int peer_ecdh(octet *secret, const octet *key, const octet *other) {
    octet point[POINT];
    memcpy(point, other, POINT);
    const int failed = !br_ec_p256_m31.mul(point, POINT, key, SCALAR, BR_EC_secp256r1);
    memcpy(secret, point + 1, SCALAR);
    return failed;
}

int peer_sign(octet *signature, const octet *key, const octet *digest) {
    const br_ec_private_key wrapped = {BR_EC_secp256r1, (octet *)key, SCALAR};
    return !br_ecdsa_i31_sign_raw(&br_ec_p256_m31, &br_sha256_vtable, digest, &wrapped, signature);
}

int peer_verify(const octet *point, const octet *digest, const octet *signature) {
    const br_ec_public_key wrapped = {BR_EC_secp256r1, (octet *)point, POINT};
    return !br_ecdsa_i31_vrfy_raw(&br_ec_p256_m31, digest, SCALAR, &wrapped, signature, POINT - 1);
}

int peer_x25519_keygen(octet *point, const octet *key) {
    return br_ec_c25519_m31.mulgen(point, key, SCALAR, BR_EC_curve25519) != SCALAR;
}

int peer_x25519_ecdh(octet *secret, const octet *key, const octet *point) {
    memcpy(secret, point, SCALAR);
    return !br_ec_c25519_m31.mul(secret, SCALAR, key, SCALAR, BR_EC_curve25519);
}
