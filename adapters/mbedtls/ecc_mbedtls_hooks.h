/* Hands Mbed TLS's elliptic-curve work to ecc_mbedtls.c. Include it at the end of Mbed TLS's
 * configuration, or name it as MBEDTLS_USER_CONFIG_FILE. */
#ifndef ECC_MBEDTLS_HOOKS_H
#define ECC_MBEDTLS_HOOKS_H

#include "ecc_config.h"

#define MBEDTLS_ECDH_GEN_PUBLIC_ALT
#define MBEDTLS_ECDH_COMPUTE_SHARED_ALT
#define MBEDTLS_ECDSA_GENKEY_ALT
#define MBEDTLS_ECDSA_SIGN_ALT
#define MBEDTLS_ECDSA_VERIFY_ALT

#if ECC_CONF_RING_OSCILLATOR && !defined(MBEDTLS_ENTROPY_HARDWARE_ALT)
#define MBEDTLS_ENTROPY_HARDWARE_ALT
#endif

#endif
