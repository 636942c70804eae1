/* Mbed TLS 2.28's hooks for ECDH, ECDSA and entropy, on lib_ecc or lib_ecc_par.
 *
 * Add this file to your build, and include ecc_mbedtls_hooks.h at the end of your Mbed TLS
 * configuration. docs/mbedtls.md has the settings, and what becomes of a curve that is not enabled.
 */
#include "mbedtls/version.h"

#if MBEDTLS_VERSION_MAJOR != 2
#error "this adapter is for Mbed TLS 2.28: take adapters/psa for a later one"
#elif !defined(ECC_MBEDTLS_HOOKS_H)
#error "include ecc_mbedtls_hooks.h at the end of your Mbed TLS configuration"
#else

#include "mbedtls/ecdh.h"
#include "mbedtls/ecdsa.h"
#include "mbedtls/entropy.h"
#include "mbedtls/entropy_poll.h"
#include "mbedtls/error.h"
#include "mbedtls/platform_util.h"

#include "ecc_mbedtls_calls.h"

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
    case ECC_ERROR_FAULT: return MBEDTLS_ERR_ERROR_CORRUPTION_DETECTED;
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

static int is_x25519(mbedtls_ecp_group_id group) {
    return ECC_CONF_X25519 && group == MBEDTLS_ECP_DP_CURVE25519;
}

/* The adapter's curves of 128-bit security or more come first. The rest keep Mbed TLS's order, so a
 * weak curve never moves up. Every call writes the same values, so two tasks may call at once. */
const void *ecc_mbedtls_preferred_curves(void) {
    enum { STRONG_SCALAR = 32 };
    static mbedtls_ecp_group_id order[MBEDTLS_ECP_DP_MAX + 2];
    size_t count = 0;
    for (int wants_fast = 1; wants_fast >= 0; wants_fast--) {
        const mbedtls_ecp_curve_info *each = mbedtls_ecp_curve_list();
        for (; each->grp_id != MBEDTLS_ECP_DP_NONE; each++) {
            const int is_fast =
                is_x25519(each->grp_id) || curve_of(each->grp_id).scalar >= STRONG_SCALAR;
            if (is_fast == wants_fast) {
                order[count++] = each->grp_id;
            }
        }
    }
    order[count] = MBEDTLS_ECP_DP_NONE;
    return order;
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
    if (!c.scalar && !is_x25519(group->id)) {
        return mbedtls_ecp_gen_keypair(group, d, q, f_rng, p_rng);
    }
    uint8_t key[SCALAR], point[POINT];
    int ret;
    MBEDTLS_MPI_CHK(mbedtls_ecp_gen_privkey(group, d, f_rng, p_rng));
    if (is_x25519(group->id)) {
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
    if (is_x25519(grp->id)) {
        /* The library would clamp a key that was never made, which is 0, into one that is public.
         */
        const int is_valid =
            !mbedtls_ecp_check_privkey(grp, d) && !mbedtls_ecp_check_pubkey(grp, Q);
        return is_valid ? x25519(z, d, &Q->X) : MBEDTLS_ERR_ECP_INVALID_KEY;
    }
    if (!c.scalar) {
        return agree_in_mbedtls(grp, z, Q, d, f_rng, p_rng);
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

/* Before 2.28.5, MBEDTLS_ECDSA_SIGN_ALT takes this function away too. */
#if MBEDTLS_VERSION_NUMBER < 0x021C0500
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
    const ecc_status status = ON_CORES(verify, c.id, key, size, buf, blen, signature, 2 * c.scalar);
    ret = status == ECC_ERROR_DIGEST ? MBEDTLS_ERR_ECP_VERIFY_FAILED : error_of(status);
cleanup:
    return ret;
}

#endif

#if defined(mbedtls_hardware_poll)

/* What the adapter puts in *olen when it asks for the platform's bytes. */
#define ASKED_BY_ADAPTER ((size_t)0xada97e55)

static int poll_ring(unsigned char *output, size_t len, size_t *olen) {
    return ecc_mbedtls_poll_ring(output, len, MBEDTLS_ENTROPY_BLOCK_SIZE, olen)
               ? 0
               : MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
}

#if ECC_CONF_RING_OSCILLATOR
/* With that setting the platform need have no source. This then stands for it: it adds nothing to
 * the adapter's bytes, and serves any code that calls mbedtls_hardware_poll() by name. */
__attribute__((weak)) int ecc_mbedtls_platform_poll(void *data, unsigned char *output, size_t len,
                                                    size_t *olen) {
    (void)data;
    if (*olen == ASKED_BY_ADAPTER) {
        *olen = 0;
        return 0;
    }
    return poll_ring(output, len, olen);
}
#endif

/* The ring oscillator's bytes, with the platform's added in. It fails if either source does. */
int(mbedtls_hardware_poll)(void *data, unsigned char *output, size_t len, size_t *olen) {
    unsigned char others[MBEDTLS_ENTROPY_BLOCK_SIZE];
    int ret = poll_ring(output, len, olen);
    for (size_t done = 0, size = 1; ret == 0 && size > 0 && done < *olen; done += size) {
        size = ASKED_BY_ADAPTER;
        ret = ecc_mbedtls_platform_poll(data, others, *olen - done, &size);
        for (size_t i = 0; ret == 0 && i < size && done + i < *olen; i++) {
            output[done + i] ^= others[i];
        }
    }
    mbedtls_platform_zeroize(others, sizeof others);
    return ret;
}

#elif defined(MBEDTLS_ENTROPY_HARDWARE_ALT) &&                                                     \
    (defined(__XS1B__) || defined(__XS2A__) || defined(__XS3A__))
#error "include ecc_mbedtls_hooks.h after MBEDTLS_ENTROPY_HARDWARE_ALT is defined"
#endif

#endif
