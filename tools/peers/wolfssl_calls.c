/* wolfCrypt, with random nonces. As by its defaults, ECDH does not validate the point. */
#include "peer.h"
#include "wolfssl/wolfcrypt/settings.h"

#include "wolfssl/wolfcrypt/curve25519.h"
#include "wolfssl/wolfcrypt/ecc.h"

static WC_RNG generator;
static ecc_key own, other;
static mp_int r, s;

int peer_wolfssl_fill(octet *bytes, unsigned size) {
    return peer_fill(bytes, size);
}

static int read_key(const octet *key) {
    return wc_InitRng(&generator) || wc_ecc_init(&own) || wc_ecc_set_rng(&own, &generator) ||
           wc_ecc_import_private_key_ex(key, SCALAR, NULL, 0, &own, ECC_SECP256R1);
}

static int read_point(const octet *point) {
    return wc_ecc_init(&other) || wc_ecc_import_x963_ex(point, POINT, &other, ECC_SECP256R1);
}

int peer_keygen(octet *point, const octet *key) {
    word32 size = POINT;
    return read_key(key) || wc_ecc_make_pub(&own, NULL) || wc_ecc_export_x963(&own, point, &size);
}

int peer_ecdh(octet *secret, const octet *key, const octet *point) {
    word32 size = SCALAR;
    return read_key(key) || read_point(point) || wc_ecc_shared_secret(&own, &other, secret, &size);
}

int peer_sign(octet *signature, const octet *key, const octet *digest) {
    return read_key(key) || mp_init(&r) || mp_init(&s) ||
           wc_ecc_sign_hash_ex(digest, SCALAR, &generator, &own, &r, &s) ||
           mp_to_unsigned_bin_len(&r, signature, SCALAR) ||
           mp_to_unsigned_bin_len(&s, signature + SCALAR, SCALAR);
}

int peer_verify(const octet *point, const octet *digest, const octet *signature) {
    int is_right = 0;
    return read_point(point) || mp_init(&r) || mp_init(&s) ||
           mp_read_unsigned_bin(&r, signature, SCALAR) ||
           mp_read_unsigned_bin(&s, signature + SCALAR, SCALAR) ||
           wc_ecc_verify_hash_ex(&r, &s, digest, SCALAR, &is_right, &other) || !is_right;
}

int peer_x25519_keygen(octet *point, const octet *key) {
    return wc_curve25519_make_pub(SCALAR, point, SCALAR, key);
}

int peer_x25519_ecdh(octet *secret, const octet *key, const octet *point) {
    return wc_curve25519_generic(SCALAR, secret, SCALAR, key, SCALAR, point);
}
