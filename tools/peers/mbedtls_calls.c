/* Mbed TLS's own curves, with random nonces. Each call runs once, so none frees its numbers. */
#include "mbedtls/ecdh.h"
#include "mbedtls/ecdsa.h"
#include "peer.h"

static mbedtls_ecp_group group;
static mbedtls_ecp_point q;
static mbedtls_mpi d, r, s;

void mbedtls_platform_zeroize(void *bytes, size_t size) {
    memset(bytes, 0, size);
}

static int fill(void *unused, octet *bytes, size_t size) {
    (void)unused;
    return peer_fill(bytes, size);
}

static int start(void) {
    mbedtls_ecp_group_init(&group);
    mbedtls_ecp_point_init(&q);
    mbedtls_mpi_init(&d);
    mbedtls_mpi_init(&r);
    mbedtls_mpi_init(&s);
    return mbedtls_ecp_group_load(&group, MBEDTLS_ECP_DP_SECP256R1);
}

int peer_keygen(octet *point, const octet *key) {
    size_t size;
    return start() || mbedtls_mpi_read_binary(&d, key, SCALAR) ||
           mbedtls_ecp_mul(&group, &q, &d, &group.G, fill, NULL) ||
           mbedtls_ecp_point_write_binary(&group, &q, MBEDTLS_ECP_PF_UNCOMPRESSED, &size, point,
                                          POINT);
}

int peer_ecdh(octet *secret, const octet *key, const octet *point) {
    return start() || mbedtls_mpi_read_binary(&d, key, SCALAR) ||
           mbedtls_ecp_point_read_binary(&group, &q, point, POINT) ||
           mbedtls_ecdh_compute_shared(&group, &r, &q, &d, fill, NULL) ||
           mbedtls_mpi_write_binary(&r, secret, SCALAR);
}

int peer_sign(octet *signature, const octet *key, const octet *digest) {
    return start() || mbedtls_mpi_read_binary(&d, key, SCALAR) ||
           mbedtls_ecdsa_sign(&group, &r, &s, &d, digest, SCALAR, fill, NULL) ||
           mbedtls_mpi_write_binary(&r, signature, SCALAR) ||
           mbedtls_mpi_write_binary(&s, signature + SCALAR, SCALAR);
}

int peer_verify(const octet *point, const octet *digest, const octet *signature) {
    return start() || mbedtls_ecp_point_read_binary(&group, &q, point, POINT) ||
           mbedtls_mpi_read_binary(&r, signature, SCALAR) ||
           mbedtls_mpi_read_binary(&s, signature + SCALAR, SCALAR) ||
           mbedtls_ecdsa_verify(&group, digest, SCALAR, &q, &r, &s);
}

/* Everest's X25519 is over three times as fast as its own, and its ECDH only wraps this. */
void Hacl_Curve25519_crypto_scalarmult(octet *result, const octet *scalar, const octet *point);

int peer_x25519_ecdh(octet *secret, const octet *key, const octet *point) {
    Hacl_Curve25519_crypto_scalarmult(secret, key, point);
    return 0;
}

int peer_x25519_keygen(octet *point, const octet *key) {
    const octet base[SCALAR] = {9};
    return peer_x25519_ecdh(point, key, base);
}
