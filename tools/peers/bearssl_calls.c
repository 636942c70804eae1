/* BearSSL's fastest P-256 code for a 32-bit core, behind calls that do the work of ours. Each
 * returns 0 for success. */
#include <string.h>

#include "bearssl.h"

enum { SCALAR = 32, POINT = 65 };

int bearssl_keygen(unsigned char *point, const unsigned char *key) {
    return br_ec_p256_m31.mulgen(point, key, SCALAR, BR_EC_secp256r1) != POINT;
}

int bearssl_ecdh(unsigned char *secret, const unsigned char *key, const unsigned char *peer) {
    unsigned char point[POINT];
    memcpy(point, peer, POINT);
    const int failed = !br_ec_p256_m31.mul(point, POINT, key, SCALAR, BR_EC_secp256r1);
    memcpy(secret, point + 1, SCALAR);
    return failed;
}

int bearssl_sign(unsigned char *signature, const unsigned char *key, const unsigned char *digest) {
    const br_ec_private_key wrapped = {BR_EC_secp256r1, (unsigned char *)key, SCALAR};
    return !br_ecdsa_i31_sign_raw(&br_ec_p256_m31, &br_sha256_vtable, digest, &wrapped, signature);
}

int bearssl_verify(const unsigned char *point, const unsigned char *digest,
                   const unsigned char *signature) {
    const br_ec_public_key wrapped = {BR_EC_secp256r1, (unsigned char *)point, POINT};
    return !br_ecdsa_i31_vrfy_raw(&br_ec_p256_m31, digest, SCALAR, &wrapped, signature, POINT - 1);
}
