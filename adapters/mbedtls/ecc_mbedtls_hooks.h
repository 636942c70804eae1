/* Hands Mbed TLS's elliptic-curve work to ecc_mbedtls.c. Include it at the end of Mbed TLS's
 * configuration, or name it as MBEDTLS_USER_CONFIG_FILE. */
#ifndef ECC_MBEDTLS_HOOKS_H
#define ECC_MBEDTLS_HOOKS_H

/* From version 3 on, this is known before the configuration is read. */
#if defined(MBEDTLS_VERSION_MAJOR) && MBEDTLS_VERSION_MAJOR != 2
#error "this adapter is for Mbed TLS 2.28: take adapters/psa for a later one"
#endif

#include <stddef.h>

#include "ecc_config.h"

#define MBEDTLS_ECDH_GEN_PUBLIC_ALT
#define MBEDTLS_ECDH_COMPUTE_SHARED_ALT
#define MBEDTLS_ECDSA_GENKEY_ALT
#define MBEDTLS_ECDSA_SIGN_ALT
#define MBEDTLS_ECDSA_VERIFY_ALT

#if ECC_CONF_RING_OSCILLATOR && !defined(MBEDTLS_ENTROPY_HARDWARE_ALT)
#define MBEDTLS_ENTROPY_HARDWARE_ALT
#endif

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* Mbed TLS takes its default order of curves from mbedtls_ecp_grp_id_list(), which starts with the
 * largest and has no hook. This macro sends each call of it to the adapter, which puts the fast
 * curves first. Mbed TLS's declaration and definition have `void` in the brackets, and stay as they
 * are. */
const void *ecc_mbedtls_preferred_curves(void);
#define mbedtls_ecp_grp_id_list(nothing_or_void) ECC_MBEDTLS_CURVE_LIST_##nothing_or_void
#define ECC_MBEDTLS_CURVE_LIST_ ((const mbedtls_ecp_group_id *)ecc_mbedtls_preferred_curves())
#define ECC_MBEDTLS_CURVE_LIST_void (mbedtls_ecp_grp_id_list)(void)

/* On xCORE the adapter's mbedtls_hardware_poll() adds the ring oscillator to the platform's, which
 * in fwk_rtos is only an LFSR with a 16-bit seed. This macro renames the platform's definition.
 * Mbed TLS registers its source by address, with no brackets, and so gets the adapter's. */
#if defined(MBEDTLS_ENTROPY_HARDWARE_ALT) &&                                                       \
    (defined(__XS1B__) || defined(__XS2A__) || defined(__XS3A__))
int mbedtls_hardware_poll(void *data, unsigned char *output, size_t len, size_t *olen);
#define mbedtls_hardware_poll(...) ecc_mbedtls_platform_poll(__VA_ARGS__)
#endif

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
