/* Mbed TLS 3.6 reads this in place of its own SHA-256 context. ecc_psa_platform.c has the calls. */
#ifndef SHA256_ALT_H
#define SHA256_ALT_H

#include "ecc_hash.h"

typedef struct mbedtls_sha256_context {
    ecc_hash_context hash;
    size_t digest_size;
} mbedtls_sha256_context;

#endif
