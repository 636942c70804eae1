/* What Mbed TLS asks of a platform, where ecc_psa_config.h has claimed it: SHA-256, entropy and a
 * wipe. */
#include "mbedtls/platform.h"
#include "mbedtls/platform_util.h"
#include "psa/crypto.h"

#include "../mbedtls/ecc_mbedtls_calls.h"

#ifdef ECC_PSA_HAS_ZEROIZE
void mbedtls_platform_zeroize(void *buf, size_t len) {
    ecc_wipe(buf, len);
}
#endif

#if ECC_CONF_RING_OSCILLATOR && ECC_PSA_FOR_VERSION_4

/* Each 32 bytes of the oscillator's are conditioned from samples that hold more entropy than that.
 */
int mbedtls_platform_get_entropy(psa_driver_get_entropy_flags_t flags, size_t *estimate_bits,
                                 unsigned char *output, size_t output_size) {
    size_t size = 0;
    if (flags != 0) {
        return PSA_ERROR_NOT_SUPPORTED;
    }
    const int is_filled = ecc_mbedtls_poll_ring(output, output_size, output_size, &size);
    *estimate_bits = 8 * size;
    return is_filled ? 0 : PSA_ERROR_INSUFFICIENT_ENTROPY;
}

#elif ECC_CONF_RING_OSCILLATOR

#include "mbedtls/entropy.h"

int mbedtls_hardware_poll(void *data, unsigned char *output, size_t len, size_t *olen);

int mbedtls_hardware_poll(void *data, unsigned char *output, size_t len, size_t *olen) {
    (void)data;
    return ecc_mbedtls_poll_ring(output, len, MBEDTLS_ENTROPY_BLOCK_SIZE, olen)
               ? 0
               : MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
}

#endif

#if defined(ECC_PSA_HAS_SHA256) && (defined(MBEDTLS_SHA256_C) || defined(MBEDTLS_SHA224_C))

#include "mbedtls/sha256.h"

#if defined(MBEDTLS_SHA224_C) && !ECC_CONF_SHA224
#error "Mbed TLS has SHA-224, so define ECC_CONF_SHA224 as 1"
#endif

static int error_of(ecc_status status) {
    return status == ECC_OK ? 0 : MBEDTLS_ERR_SHA256_BAD_INPUT_DATA;
}

void mbedtls_sha256_init(mbedtls_sha256_context *ctx) {
    ecc_wipe(ctx, sizeof *ctx);
}

void mbedtls_sha256_free(mbedtls_sha256_context *ctx) {
    ecc_wipe(ctx, sizeof *ctx);
}

void mbedtls_sha256_clone(mbedtls_sha256_context *dst, const mbedtls_sha256_context *src) {
    *dst = *src;
}

int mbedtls_sha256_starts(mbedtls_sha256_context *ctx, int is224) {
    const ecc_hash_id hash = is224 ? ECC_SHA224 : ECC_SHA256;
    ctx->digest_size = ecc_hash_size(hash);
    return is224 == 0 || is224 == 1 ? error_of(ecc_hash_start(&ctx->hash, hash))
                                    : MBEDTLS_ERR_SHA256_BAD_INPUT_DATA;
}

/* Most of a protocol's pieces are too short to be worth more cores, so all take one. */
int mbedtls_sha256_update(mbedtls_sha256_context *ctx, const unsigned char *input, size_t ilen) {
    return error_of(ecc_hash_update(&ctx->hash, input, ilen));
}

int mbedtls_sha256_finish(mbedtls_sha256_context *ctx, unsigned char *output) {
    return error_of(ecc_hash_finish(&ctx->hash, output, ctx->digest_size));
}

#endif
