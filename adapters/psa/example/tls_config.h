/* Mbed TLS 3.6 for a TLS 1.3 and 1.2 client with ECDHE, ECDSA and AES-GCM. crypto_config.h has its
 * algorithms. Its speed settings are all on, so that a build without the driver is a fair measure.
 */
#define MBEDTLS_AES_C
#define MBEDTLS_ASN1_PARSE_C
#define MBEDTLS_ASN1_WRITE_C
#define MBEDTLS_BLOCK_CIPHER_NO_DECRYPT
#define MBEDTLS_CTR_DRBG_C
#define MBEDTLS_ECP_NIST_OPTIM
#define MBEDTLS_ENTROPY_C
#define MBEDTLS_ENTROPY_HARDWARE_ALT
#define MBEDTLS_GCM_LARGE_TABLE
#define MBEDTLS_KEY_EXCHANGE_ECDHE_ECDSA_ENABLED
#define MBEDTLS_MD_C
#define MBEDTLS_NO_PLATFORM_ENTROPY
#define MBEDTLS_OID_C
#define MBEDTLS_PK_C
#define MBEDTLS_PK_PARSE_C
#define MBEDTLS_PSA_CRYPTO_C
#define MBEDTLS_PSA_CRYPTO_CONFIG
#define MBEDTLS_SSL_CLI_C
#define MBEDTLS_SSL_EXTENDED_MASTER_SECRET
#define MBEDTLS_SSL_KEEP_PEER_CERTIFICATE
#define MBEDTLS_SSL_PROTO_TLS1_2
#define MBEDTLS_SSL_PROTO_TLS1_3
#define MBEDTLS_SSL_SERVER_NAME_INDICATION
#define MBEDTLS_SSL_TLS1_3_COMPATIBILITY_MODE
#define MBEDTLS_SSL_TLS1_3_KEY_EXCHANGE_MODE_EPHEMERAL_ENABLED
#define MBEDTLS_SSL_TLS_C
#define MBEDTLS_USE_PSA_CRYPTO
#define MBEDTLS_X509_CRT_PARSE_C
#define MBEDTLS_X509_USE_C
#define MBEDTLS_PSA_CRYPTO_CONFIG_FILE "crypto_config.h"

/* PSA then works on its caller's buffers, and not on copies. That is safe only where no untrusted
 * party can write to them, as in one program on one tile. */
#define MBEDTLS_PSA_ASSUME_EXCLUSIVE_BUFFERS

#ifdef WITHOUT_ADAPTER
#define MBEDTLS_PLATFORM_ZEROIZE_ALT
#endif
