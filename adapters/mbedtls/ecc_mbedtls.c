/* Mbed TLS 2.28's hooks for ECDH, ECDSA and entropy, on lib_ecc or lib_ecc_par.
 *
 * Add this file to your build, and include ecc_mbedtls_hooks.h at the end of your Mbed TLS
 * configuration. docs/mbedtls.md has the settings, and what becomes of a curve that is not enabled.
 */
#include "ecc_mbedtls_hooks.h"

#include "mbedtls/ecdh.h"
#include "mbedtls/ecdsa.h"
#include "mbedtls/entropy.h"
#include "mbedtls/entropy_poll.h"
#include "mbedtls/error.h"
#include "mbedtls/platform_util.h"
#include "mbedtls/version.h"

#include "ecc.h"
#include "ecc_random.h"
#include "ecc_x25519.h"

#if MBEDTLS_VERSION_MAJOR != 2
#error "this adapter is for Mbed TLS 2.28"
#endif

/* With more than 1, link lib_ecc_par, and keep that many cores less one free whenever TLS runs. */
#ifndef ECC_MBEDTLS_CONF_CORES
#define ECC_MBEDTLS_CONF_CORES 1
#endif
/* In 2.28.3, MBEDTLS_ECDSA_SIGN_ALT takes mbedtls_ecdsa_can_do() away too. 0 if yours still has it.
 */
#ifndef ECC_MBEDTLS_CONF_CAN_DO
#define ECC_MBEDTLS_CONF_CAN_DO 1
#endif

#if ECC_MBEDTLS_CONF_CORES > 1
#include "ecc_par.h"
#include "ecc_par_25519.h"
#if ECC_MBEDTLS_CONF_CORES > ECC_PAR_CONF_MAX_CORES
#error "ECC_MBEDTLS_CONF_CORES is more than ECC_PAR_CONF_MAX_CORES"
#endif
#define ON_CORES(name, ...) ecc_par_##name(__VA_ARGS__, ECC_MBEDTLS_CONF_CORES)
#else
#define ON_CORES(name, ...) ecc_##name(__VA_ARGS__)
#endif

enum { NO_CURVE = 0, SCALAR = MBEDTLS_ECP_MAX_BYTES, POINT = MBEDTLS_ECP_MAX_PT_LEN, X25519 = 32 };

typedef int (*random_function)(void *, unsigned char *, size_t);

/* A curve of ecc.h, with the sizes of its scalars and its points. All are 0 if it is not enabled.
 */
typedef struct {
    ecc_curve_id id;
    size_t scalar, point;
} curve;

static curve curve_of(mbedtls_ecp_group_id group) {
    const ecc_curve_id id = group == MBEDTLS_ECP_DP_SECP192R1   ? ECC_P192
                            : group == MBEDTLS_ECP_DP_SECP224R1 ? ECC_P224
                            : group == MBEDTLS_ECP_DP_SECP256R1 ? ECC_P256
                            : group == MBEDTLS_ECP_DP_SECP384R1 ? ECC_P384
                            : group == MBEDTLS_ECP_DP_SECP521R1 ? ECC_P521
                            : group == MBEDTLS_ECP_DP_SECP256K1 ? ECC_SECP256K1
                                                                : (ecc_curve_id)NO_CURVE;
    return (curve){id, ecc_size(id, ECC_SIZE_PRIVATE_KEY), ecc_size(id, ECC_SIZE_PUBLIC_KEY)};
}

static int error_of(ecc_status status) {
    switch (status) {
    case ECC_OK: return 0;
    case ECC_ERROR_KEY_RANGE:
    case ECC_ERROR_POINT_ENCODING:
    case ECC_ERROR_POINT_NOT_ON_CURVE:
    case ECC_ERROR_POINT_ORDER: return MBEDTLS_ERR_ECP_INVALID_KEY;
    case ECC_ERROR_SIGNATURE_ENCODING:
    case ECC_ERROR_SIGNATURE_MISMATCH: return MBEDTLS_ERR_ECP_VERIFY_FAILED;
    default: return MBEDTLS_ERR_ECP_BAD_INPUT_DATA;
    }
}

/* Mbed TLS would write a negative number as its magnitude. */
static int write_scalar(const mbedtls_mpi *number, uint8_t *bytes, size_t size, int otherwise) {
    return number->s < 0 || mbedtls_mpi_write_binary(number, bytes, size) ? otherwise : 0;
}

static int write_point(const mbedtls_ecp_group *group, const mbedtls_ecp_point *point,
                       uint8_t *bytes, size_t *size) {
    const int is_written =
        mbedtls_mpi_cmp_int(&point->Z, 1) == 0 && point->X.s > 0 && point->Y.s > 0 &&
        !mbedtls_ecp_point_write_binary(group, point, MBEDTLS_ECP_PF_UNCOMPRESSED, size, bytes,
                                        POINT);
    return is_written ? 0 : MBEDTLS_ERR_ECP_INVALID_KEY;
}

static int is_x25519(const mbedtls_ecp_group *group) {
    return ECC_CONF_X25519 && group->id == MBEDTLS_ECP_DP_CURVE25519;
}

/* With no peer, it gives the public key. Mbed TLS keeps these keys clamped, as plain numbers. */
static int x25519(mbedtls_mpi *result, const mbedtls_mpi *d, const mbedtls_mpi *peer) {
    int ret = MBEDTLS_ERR_ECP_FEATURE_UNAVAILABLE;
#if ECC_CONF_X25519
    uint8_t key[X25519], u[X25519];
    MBEDTLS_MPI_CHK(mbedtls_mpi_write_binary_le(d, key, X25519));
    if (peer) {
        MBEDTLS_MPI_CHK(mbedtls_mpi_write_binary_le(peer, u, X25519));
        MBEDTLS_MPI_CHK(error_of(ON_CORES(x25519, u, X25519, key, X25519, u, X25519)));
    } else {
        MBEDTLS_MPI_CHK(error_of(ON_CORES(x25519_public_key, u, X25519, key, X25519)));
    }
    ret = mbedtls_mpi_read_binary_le(result, u, X25519);
cleanup:
    mbedtls_platform_zeroize(key, sizeof key);
    mbedtls_platform_zeroize(u, sizeof u);
#else
    (void)result, (void)d, (void)peer;
#endif
    return ret;
}

/* The private key is drawn as Mbed TLS draws it. */
static int generate(mbedtls_ecp_group *group, mbedtls_mpi *d, mbedtls_ecp_point *q,
                    random_function f_rng, void *p_rng) {
    const curve c = curve_of(group->id);
    if (!c.scalar && !is_x25519(group)) {
        return mbedtls_ecp_gen_keypair(group, d, q, f_rng, p_rng);
    }
    uint8_t key[SCALAR], point[POINT];
    int ret;
    MBEDTLS_MPI_CHK(mbedtls_ecp_gen_privkey(group, d, f_rng, p_rng));
    if (is_x25519(group)) {
        MBEDTLS_MPI_CHK(x25519(&q->X, d, NULL));
        mbedtls_mpi_free(&q->Y);
        MBEDTLS_MPI_CHK(mbedtls_mpi_lset(&q->Z, 1));
    } else {
        MBEDTLS_MPI_CHK(write_scalar(d, key, c.scalar, MBEDTLS_ERR_ECP_INVALID_KEY));
        MBEDTLS_MPI_CHK(error_of(ON_CORES(public_key, c.id, point, c.point, key, c.scalar)));
        MBEDTLS_MPI_CHK(mbedtls_ecp_point_read_binary(group, q, point, c.point));
    }
cleanup:
    mbedtls_platform_zeroize(key, sizeof key);
    return ret;
}

int mbedtls_ecdh_gen_public(mbedtls_ecp_group *grp, mbedtls_mpi *d, mbedtls_ecp_point *Q,
                            random_function f_rng, void *p_rng) {
    return generate(grp, d, Q, f_rng, p_rng);
}

static int agree_in_mbedtls(mbedtls_ecp_group *group, mbedtls_mpi *z, const mbedtls_ecp_point *q,
                            const mbedtls_mpi *d, random_function f_rng, void *p_rng) {
    mbedtls_ecp_point product;
    mbedtls_ecp_point_init(&product);
    int ret = mbedtls_ecp_mul(group, &product, d, q, f_rng, p_rng);
    if (ret == 0) {
        ret = mbedtls_ecp_is_zero(&product) ? MBEDTLS_ERR_ECP_BAD_INPUT_DATA
                                            : mbedtls_mpi_copy(z, &product.X);
    }
    mbedtls_ecp_point_free(&product);
    return ret;
}

int mbedtls_ecdh_compute_shared(mbedtls_ecp_group *grp, mbedtls_mpi *z, const mbedtls_ecp_point *Q,
                                const mbedtls_mpi *d, random_function f_rng, void *p_rng) {
    const curve c = curve_of(grp->id);
    if (!c.scalar) {
        return is_x25519(grp) ? x25519(z, d, &Q->X) : agree_in_mbedtls(grp, z, Q, d, f_rng, p_rng);
    }
    uint8_t key[SCALAR], peer[POINT];
    size_t size = 0;
    int ret;
    MBEDTLS_MPI_CHK(write_scalar(d, key, c.scalar, MBEDTLS_ERR_ECP_INVALID_KEY));
    MBEDTLS_MPI_CHK(write_point(grp, Q, peer, &size));
    /* The secret takes the key's place. */
    MBEDTLS_MPI_CHK(error_of(ON_CORES(ecdh, c.id, key, c.point / 2, key, c.scalar, peer, size)));
    ret = mbedtls_mpi_read_binary(z, key, c.point / 2);
cleanup:
    mbedtls_platform_zeroize(key, sizeof key);
    return ret;
}

#if ECC_MBEDTLS_CONF_CAN_DO
int mbedtls_ecdsa_can_do(mbedtls_ecp_group_id gid) {
    return curve_of(gid).scalar != 0;
}
#endif

#ifdef MBEDTLS_ECDSA_C

int mbedtls_ecdsa_genkey(mbedtls_ecdsa_context *ctx, mbedtls_ecp_group_id gid,
                         random_function f_rng, void *p_rng) {
    const int ret = mbedtls_ecp_group_load(&ctx->grp, gid);
    return ret ? ret : generate(&ctx->grp, &ctx->d, &ctx->Q, f_rng, p_rng);
}

/* The hook is not told the hash, so the nonce is RFC 6979's with SHA-256, and with 32 bytes of
 * f_rng as its extra input. A poor f_rng then does no harm. */
int mbedtls_ecdsa_sign(mbedtls_ecp_group *grp, mbedtls_mpi *r, mbedtls_mpi *s, const mbedtls_mpi *d,
                       const unsigned char *buf, size_t blen, random_function f_rng, void *p_rng) {
    const curve c = curve_of(grp->id);
    uint8_t key[SCALAR], extra[32], signature[2 * SCALAR];
    int ret;
    MBEDTLS_MPI_CHK(c.scalar ? 0 : MBEDTLS_ERR_ECP_FEATURE_UNAVAILABLE);
    MBEDTLS_MPI_CHK(write_scalar(d, key, c.scalar, MBEDTLS_ERR_ECP_INVALID_KEY));
    MBEDTLS_MPI_CHK(f_rng(p_rng, extra, sizeof extra));
    MBEDTLS_MPI_CHK(error_of(ON_CORES(sign, c.id, signature, 2 * c.scalar, key, c.scalar, buf, blen,
                                      ECC_SHA256, extra, sizeof extra)));
    MBEDTLS_MPI_CHK(mbedtls_mpi_read_binary(r, signature, c.scalar));
    MBEDTLS_MPI_CHK(mbedtls_mpi_read_binary(s, signature + c.scalar, c.scalar));
cleanup:
    mbedtls_platform_zeroize(key, sizeof key);
    mbedtls_platform_zeroize(extra, sizeof extra);
    return ret;
}

int mbedtls_ecdsa_verify(mbedtls_ecp_group *grp, const unsigned char *buf, size_t blen,
                         const mbedtls_ecp_point *Q, const mbedtls_mpi *r, const mbedtls_mpi *s) {
    const curve c = curve_of(grp->id);
    uint8_t key[POINT], signature[2 * SCALAR];
    size_t size = 0;
    int ret;
    MBEDTLS_MPI_CHK(c.scalar ? 0 : MBEDTLS_ERR_ECP_FEATURE_UNAVAILABLE);
    MBEDTLS_MPI_CHK(write_point(grp, Q, key, &size));
    MBEDTLS_MPI_CHK(write_scalar(r, signature, c.scalar, MBEDTLS_ERR_ECP_VERIFY_FAILED));
    MBEDTLS_MPI_CHK(write_scalar(s, signature + c.scalar, c.scalar, MBEDTLS_ERR_ECP_VERIFY_FAILED));
    ret = error_of(ON_CORES(verify, c.id, key, size, buf, blen, signature, 2 * c.scalar));
cleanup:
    return ret;
}

#endif

#if ECC_CONF_RING_OSCILLATOR

/* Mbed TLS offers room for 128 bytes, which would take two seconds, and asks again until it has 32.
 */
int mbedtls_hardware_poll(void *data, unsigned char *output, size_t len, size_t *olen) {
    const size_t size = len < MBEDTLS_ENTROPY_MIN_HARDWARE ? len : MBEDTLS_ENTROPY_MIN_HARDWARE;
    const int has_failed = ecc_ring_entropy(output, size) != ECC_OK;
    (void)data;
    *olen = has_failed ? 0 : size;
    return has_failed ? MBEDTLS_ERR_ENTROPY_SOURCE_FAILED : 0;
}

#endif
