/* Hands Mbed TLS's elliptic curves, SHA-256 and entropy to ecc_psa.c. It is read after Mbed TLS's
 * own configuration and its PSA one; driver.cmake sees to that.
 *
 * ecc_conf.h alone says which curves there are. Any other is taken out of Mbed TLS, with the code
 * that would have run it slowly. */
#ifndef ECC_PSA_CONFIG_H
#define ECC_PSA_CONFIG_H

#include "ecc_config.h"

#if defined(TF_PSA_CRYPTO_VERSION_MAJOR) && TF_PSA_CRYPTO_VERSION_MAJOR == 1
#define ECC_PSA_FOR_VERSION_4 1
#elif MBEDTLS_VERSION_MAJOR == 3 && MBEDTLS_VERSION_MINOR == 6
#define ECC_PSA_FOR_VERSION_4 0
#else
#error "this driver is for Mbed TLS 3.6 and 4: take adapters/mbedtls for 2.28"
#endif

#ifdef MBEDTLS_ECP_RESTARTABLE
#error "interruptible calls go round every driver: turn MBEDTLS_ECP_RESTARTABLE off"
#endif

#undef PSA_WANT_ECC_SECP_R1_192
#undef PSA_WANT_ECC_SECP_R1_224
#undef PSA_WANT_ECC_SECP_R1_256
#undef PSA_WANT_ECC_SECP_R1_384
#undef PSA_WANT_ECC_SECP_R1_521
#undef PSA_WANT_ECC_SECP_K1_256
#undef PSA_WANT_ECC_MONTGOMERY_255
#undef PSA_WANT_ECC_SECP_K1_192
#undef PSA_WANT_ECC_SECP_K1_224
#undef PSA_WANT_ECC_BRAINPOOL_P_R1_256
#undef PSA_WANT_ECC_BRAINPOOL_P_R1_384
#undef PSA_WANT_ECC_BRAINPOOL_P_R1_512
#undef PSA_WANT_ECC_MONTGOMERY_448

#if ECC_CONF_P192
#define PSA_WANT_ECC_SECP_R1_192 1
#define MBEDTLS_PSA_ACCEL_ECC_SECP_R1_192
#endif
#if ECC_CONF_P224
#define PSA_WANT_ECC_SECP_R1_224 1
#define MBEDTLS_PSA_ACCEL_ECC_SECP_R1_224
#endif
#if ECC_CONF_P256
#define PSA_WANT_ECC_SECP_R1_256 1
#define MBEDTLS_PSA_ACCEL_ECC_SECP_R1_256
#endif
#if ECC_CONF_P384
#define PSA_WANT_ECC_SECP_R1_384 1
#define MBEDTLS_PSA_ACCEL_ECC_SECP_R1_384
#endif
#if ECC_CONF_P521
#define PSA_WANT_ECC_SECP_R1_521 1
#define MBEDTLS_PSA_ACCEL_ECC_SECP_R1_521
#endif
#if ECC_CONF_SECP256K1
#define PSA_WANT_ECC_SECP_K1_256 1
#define MBEDTLS_PSA_ACCEL_ECC_SECP_K1_256
#endif
#if ECC_CONF_X25519
#define PSA_WANT_ECC_MONTGOMERY_255 1
#define MBEDTLS_PSA_ACCEL_ECC_MONTGOMERY_255
#endif

#define MBEDTLS_PSA_ACCEL_ALG_ECDH
#define MBEDTLS_PSA_ACCEL_ALG_ECDSA
#define MBEDTLS_PSA_ACCEL_ALG_DETERMINISTIC_ECDSA
#define MBEDTLS_PSA_ACCEL_KEY_TYPE_ECC_PUBLIC_KEY
#define MBEDTLS_PSA_ACCEL_KEY_TYPE_ECC_KEY_PAIR_BASIC
#define MBEDTLS_PSA_ACCEL_KEY_TYPE_ECC_KEY_PAIR_IMPORT
#define MBEDTLS_PSA_ACCEL_KEY_TYPE_ECC_KEY_PAIR_EXPORT
#define MBEDTLS_PSA_ACCEL_KEY_TYPE_ECC_KEY_PAIR_GENERATE

/* EC J-PAKE would bring Mbed TLS's own multiplication back, which its key parser would then use. */
#undef PSA_WANT_ALG_JPAKE
#undef MBEDTLS_KEY_EXCHANGE_ECJPAKE_ENABLED

#if !ECC_PSA_FOR_VERSION_4

/* The calls of ecp.h, ecdh.h and ecdsa.h go round PSA. */
#undef MBEDTLS_ECP_C
#undef MBEDTLS_ECDH_C
#undef MBEDTLS_ECDSA_C
#undef MBEDTLS_ECJPAKE_C
#undef MBEDTLS_ECP_DP_SECP192R1_ENABLED
#undef MBEDTLS_ECP_DP_SECP224R1_ENABLED
#undef MBEDTLS_ECP_DP_SECP256R1_ENABLED
#undef MBEDTLS_ECP_DP_SECP384R1_ENABLED
#undef MBEDTLS_ECP_DP_SECP521R1_ENABLED
#undef MBEDTLS_ECP_DP_SECP256K1_ENABLED
#undef MBEDTLS_ECP_DP_CURVE25519_ENABLED
#undef MBEDTLS_ECP_DP_SECP192K1_ENABLED
#undef MBEDTLS_ECP_DP_SECP224K1_ENABLED
#undef MBEDTLS_ECP_DP_BP256R1_ENABLED
#undef MBEDTLS_ECP_DP_BP384R1_ENABLED
#undef MBEDTLS_ECP_DP_BP512R1_ENABLED
#undef MBEDTLS_ECP_DP_CURVE448_ENABLED

#ifndef MBEDTLS_USE_PSA_CRYPTO
#define MBEDTLS_USE_PSA_CRYPTO
#endif

/* Mbed TLS 3.6 sets this only beside its own ECDH or ECDSA. Without it, a TLS 1.2 client names no
 * groups, and the handshake fails. */
#ifdef MBEDTLS_SSL_PROTO_TLS1_2
#define MBEDTLS_SSL_TLS1_2_SOME_ECC
#endif

/* Without its own curves, 3.6 leaves one byte for an ECDH secret in TLS 1.2. Each of these puts a
 * member of the right size into ssl.h's union mbedtls_ssl_premaster_secret. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _pms_ecdh ecc_psa_secret[66], _pms_ecdh
#define _pms_ecdhe_psk ecc_psa_secret_and_key[4 + 66 + MBEDTLS_PSK_MAX_LEN], _pms_ecdhe_psk
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* Version 4 has no such hook. */
#ifndef MBEDTLS_SHA256_ALT
#define MBEDTLS_SHA256_ALT
#define ECC_PSA_HAS_SHA256
#endif

#endif

/* With the oscillator on, it is the platform's source of entropy. */
#if ECC_CONF_RING_OSCILLATOR && ECC_PSA_FOR_VERSION_4
#undef MBEDTLS_PSA_BUILTIN_GET_ENTROPY
#define MBEDTLS_PSA_DRIVER_GET_ENTROPY
#elif ECC_CONF_RING_OSCILLATOR
#define MBEDTLS_ENTROPY_HARDWARE_ALT
#define MBEDTLS_NO_PLATFORM_ENTROPY
#endif

/* Mbed TLS's own wipe has a barrier that crashes clang's XCore back end. */
#if !defined(MBEDTLS_PLATFORM_ZEROIZE_ALT) &&                                                      \
    (defined(__XS1B__) || defined(__XS2A__) || defined(__XS3A__))
#define MBEDTLS_PLATFORM_ZEROIZE_ALT
#define ECC_PSA_HAS_ZEROIZE
#endif

#endif
