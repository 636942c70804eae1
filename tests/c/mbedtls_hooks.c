/* The adapter's hooks beside Mbed TLS's own arithmetic, which mbedtls_ecp_mul() still is. It prints
 * the line of the first check that fails. */
#include <stdio.h>
#include <stdlib.h>

#include "mbedtls/ecdh.h"
#include "mbedtls/ecdsa.h"

#define CHECK(condition) check(condition, __LINE__)

static void check(int condition, int line) {
    if (!condition) {
        printf("line %d\n", line);
        exit(1);
    }
}

/* Seeded, so that a failure repeats. */
static int fill(void *unused, unsigned char *bytes, size_t size) {
    static uint32_t state = 1;
    (void)unused;
    while (size-- > 0) {
        state = state * 1664525 + 1013904223;
        *bytes++ = (unsigned char)(state >> 24);
    }
    return 0;
}

static int fail(void *unused, unsigned char *bytes, size_t size) {
    (void)fill(unused, bytes, size);
    return -1;
}

static mbedtls_ecp_keypair own, peer;
static mbedtls_ecp_point product;
static mbedtls_mpi z, r, s;

static void test_ecdh(mbedtls_ecp_group_id id) {
    CHECK(mbedtls_ecp_gen_key(id, &peer, fill, NULL) == 0);
    CHECK(mbedtls_ecdh_compute_shared(&peer.grp, &z, &peer.Q, &own.d, fill, NULL) ==
          MBEDTLS_ERR_ECP_INVALID_KEY); /* there is no private key yet */
    CHECK(mbedtls_ecdh_gen_public(&peer.grp, &own.d, &own.Q, fill, NULL) == 0);
    CHECK(mbedtls_ecdh_compute_shared(&peer.grp, &z, &peer.Q, &own.d, fill, NULL) == 0);
    CHECK(mbedtls_ecp_mul(&peer.grp, &product, &peer.d, &own.Q, fill, NULL) == 0);
    CHECK(mbedtls_mpi_cmp_mpi(&z, &product.X) == 0);
    CHECK(mbedtls_mpi_lset(&peer.Q.X, 1) == 0); /* off the curve, or for X25519 of small order */
    CHECK(mbedtls_ecdh_compute_shared(&peer.grp, &z, &peer.Q, &own.d, fill, NULL) ==
          MBEDTLS_ERR_ECP_INVALID_KEY);
    /* Mbed TLS's own X25519 refuses to write into a number that has grown on another curve. */
    mbedtls_ecp_keypair_free(&own);
    mbedtls_ecp_keypair_free(&peer);
    mbedtls_ecp_point_free(&product);
}

static void test_ecdsa(void) {
    unsigned char digest[48];
    mbedtls_ecp_group *group = &own.grp;
    (void)fill(NULL, digest, sizeof digest);
    CHECK(mbedtls_ecdsa_genkey(&own, MBEDTLS_ECP_DP_SECP256R1, fill, NULL) == 0);
    CHECK(mbedtls_ecp_check_pub_priv(&own, &own) == 0);
    CHECK(mbedtls_ecdsa_sign(group, &r, &s, &own.d, digest, sizeof digest, fail, NULL) == -1);
    CHECK(mbedtls_ecdsa_sign(group, &r, &s, &group->N, digest, sizeof digest, fill, NULL) ==
          MBEDTLS_ERR_ECP_INVALID_KEY);
    CHECK(mbedtls_ecdsa_sign(group, &r, &s, &own.d, digest, sizeof digest, fill, NULL) == 0);
    CHECK(mbedtls_ecdsa_verify(group, digest, sizeof digest, &own.Q, &r, &s) == 0);
    CHECK(mbedtls_ecdsa_verify(group, digest + 1, 32, &own.Q, &r, &s) ==
          MBEDTLS_ERR_ECP_VERIFY_FAILED);
    CHECK(mbedtls_ecdsa_verify(group, digest, 16, &own.Q, &r, &s) == MBEDTLS_ERR_ECP_VERIFY_FAILED);
    s.s = -1;
    CHECK(mbedtls_ecdsa_verify(group, digest, sizeof digest, &own.Q, &r, &s) ==
          MBEDTLS_ERR_ECP_VERIFY_FAILED);

    CHECK(mbedtls_ecdsa_can_do(MBEDTLS_ECP_DP_SECP256R1) &&
          !mbedtls_ecdsa_can_do(MBEDTLS_ECP_DP_SECP384R1));
    CHECK(mbedtls_ecp_group_load(group, MBEDTLS_ECP_DP_SECP384R1) == 0);
    CHECK(mbedtls_ecdsa_sign(group, &r, &s, &own.d, digest, sizeof digest, fill, NULL) ==
          MBEDTLS_ERR_ECP_FEATURE_UNAVAILABLE);
    CHECK(mbedtls_ecdsa_verify(group, digest, sizeof digest, &own.Q, &r, &s) ==
          MBEDTLS_ERR_ECP_FEATURE_UNAVAILABLE);
}

int main(void) {
    mbedtls_ecp_keypair_init(&own);
    mbedtls_ecp_keypair_init(&peer);
    mbedtls_ecp_point_init(&product);
    mbedtls_mpi_init(&z);
    mbedtls_mpi_init(&r);
    mbedtls_mpi_init(&s);
    test_ecdh(MBEDTLS_ECP_DP_SECP256R1);
    test_ecdh(MBEDTLS_ECP_DP_CURVE25519);
    test_ecdh(MBEDTLS_ECP_DP_SECP384R1); /* which is not enabled here */
    test_ecdsa();
    return 0;
}
