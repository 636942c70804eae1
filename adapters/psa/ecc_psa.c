/* A transparent PSA Crypto driver on lib_ecc or lib_ecc_par. docs/mbedtls.md has the set-up.
 *
 * PSA holds a key as this library does: a big-endian scalar or an uncompressed point, or for X25519
 * 32 bytes. So the driver converts nothing. Its statuses are those that Mbed TLS's own code gives.
 */
#include "ecc_psa.h"

#include <string.h>

#include "../mbedtls/ecc_mbedtls_calls.h"

#ifndef ECC_PSA_CONFIG_H
#error "Mbed TLS's configuration must end with ecc_psa_config.h: see driver.cmake"
#endif

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const psa_status_t status_ = (call);                                                       \
        if (status_ != PSA_SUCCESS) {                                                              \
            return status_;                                                                        \
        }                                                                                          \
    } while (0)

enum { X25519_SIZE = 32, EXTRA_SIZE = 32 };

typedef struct {
    psa_ecc_family_t family;
    uint16_t bits;
    uint8_t id; /* an ecc_curve_id, or one of the two below */
} curve;

enum { ABSENT = 0, X25519 = 0xff };

/* Every size that those families have, since any other is an invalid argument. */
static const curve curves[] = {
    {PSA_ECC_FAMILY_SECP_R1, 192, ECC_P192},  {PSA_ECC_FAMILY_SECP_R1, 224, ECC_P224},
    {PSA_ECC_FAMILY_SECP_R1, 256, ECC_P256},  {PSA_ECC_FAMILY_SECP_R1, 384, ECC_P384},
    {PSA_ECC_FAMILY_SECP_R1, 521, ECC_P521},  {PSA_ECC_FAMILY_SECP_K1, 192, ABSENT},
    {PSA_ECC_FAMILY_SECP_K1, 225, ABSENT},    {PSA_ECC_FAMILY_SECP_K1, 256, ECC_SECP256K1},
    {PSA_ECC_FAMILY_MONTGOMERY, 255, X25519}, {PSA_ECC_FAMILY_MONTGOMERY, 448, ABSENT}};

static ecc_curve_id id_of(const curve *c) {
    return (ecc_curve_id)c->id;
}

/* Returns the size of a private key, a coordinate and a shared secret. */
static size_t size_of(const curve *c) {
    return PSA_BITS_TO_BYTES((size_t)c->bits);
}

static size_t public_size_of(const curve *c) {
    return c->id == X25519 ? X25519_SIZE : 1 + 2 * size_of(c);
}

static int is_public(const psa_key_attributes_t *attributes) {
    return PSA_KEY_TYPE_IS_PUBLIC_KEY(psa_get_key_type(attributes));
}

/* Finds the key's curve by its bits, or if it has none yet by the size of its bytes. */
static psa_status_t find_curve(const curve **found, const psa_key_attributes_t *attributes,
                               size_t key_size) {
    const psa_ecc_family_t family = PSA_KEY_TYPE_ECC_GET_FAMILY(psa_get_key_type(attributes));
    const size_t bits = psa_get_key_bits(attributes);
    psa_status_t otherwise = PSA_ERROR_NOT_SUPPORTED;
    for (const curve *c = curves; c < curves + sizeof curves / sizeof *curves; c++) {
        const size_t size = is_public(attributes) && family != PSA_ECC_FAMILY_MONTGOMERY
                                ? 1 + 2 * size_of(c)
                                : size_of(c);
        if (c->family == family && (bits ? bits == c->bits : key_size == size)) {
            *found = c;
            const int is_built =
                c->id == X25519 ? ECC_CONF_X25519 : ecc_size(id_of(c), ECC_SIZE_PRIVATE_KEY) != 0;
            return is_built ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
        }
        if (c->family == family && key_size > 0) {
            otherwise = PSA_ERROR_INVALID_ARGUMENT;
        }
    }
    return otherwise;
}

static psa_status_t status_of(ecc_status status) {
    switch (status) {
    case ECC_OK: return PSA_SUCCESS;
    case ECC_ERROR_SIGNATURE_ENCODING:
    case ECC_ERROR_SIGNATURE_MISMATCH: return PSA_ERROR_INVALID_SIGNATURE;
    case ECC_ERROR_HASH: return PSA_ERROR_NOT_SUPPORTED;
    case ECC_ERROR_ENTROPY: return PSA_ERROR_INSUFFICIENT_ENTROPY;
    case ECC_ERROR_FAULT: return PSA_ERROR_CORRUPTION_DETECTED;
    case ECC_ERROR_CORES: return PSA_ERROR_HARDWARE_FAILURE;
    case ECC_ERROR_STATE: return PSA_ERROR_BAD_STATE;
    default: return PSA_ERROR_INVALID_ARGUMENT;
    }
}

static psa_status_t require(int condition, psa_status_t otherwise) {
    return condition ? PSA_SUCCESS : otherwise;
}

/* Sets *size to `needed`, if there is room for that. */
static psa_status_t claim(size_t *size, size_t needed, size_t room) {
    *size = needed <= room ? needed : 0;
    return require(needed <= room, PSA_ERROR_BUFFER_TOO_SMALL);
}

/* PSA keeps and exports an X25519 private key in its clamped form. */
static void clamp(uint8_t key[X25519_SIZE]) {
    key[0] &= 0xf8;
    key[X25519_SIZE - 1] = (uint8_t)((key[X25519_SIZE - 1] & 0x7f) | 0x40);
}

/* X25519 of a key and a peer, or with no peer the key's public key. */
static psa_status_t x25519(uint8_t *result, const uint8_t *key, size_t key_size,
                           const uint8_t *peer) {
#if ECC_CONF_X25519
    return status_of(peer ? ON_CORES(x25519, result, X25519_SIZE, key, key_size, peer, X25519_SIZE)
                          : ON_CORES(x25519_public_key, result, X25519_SIZE, key, key_size));
#else
    (void)result, (void)key, (void)key_size, (void)peer;
    return PSA_ERROR_NOT_SUPPORTED;
#endif
}

/* Checks a key that has been copied to its slot, and gives it the form in which PSA keeps it. */
static psa_status_t accept_key(const curve *c, int is_public_key, uint8_t *key, size_t size) {
    static const uint8_t zeros[X25519_SIZE];
    if (c->id != X25519) {
        return status_of(is_public_key ? ecc_check_public_key(id_of(c), key, size)
                                       : ecc_check_private_key(id_of(c), key, size));
    }
    if (!is_public_key) {
        clamp(key);
        return PSA_SUCCESS;
    }
    key[X25519_SIZE - 1] &= 0x7f;
    return require(memcmp(key, zeros, size) != 0, PSA_ERROR_INVALID_ARGUMENT);
}

/* A compressed point has another size, so it is refused, as PSA asks. */
psa_status_t ecc_psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data,
                                size_t data_size, uint8_t *key, size_t key_room, size_t *key_size,
                                size_t *bits) {
    const curve *c = NULL;
    TRY(find_curve(&c, attributes, data_size));
    TRY(require(data_size == (is_public(attributes) ? public_size_of(c) : size_of(c)),
                PSA_ERROR_INVALID_ARGUMENT));
    TRY(claim(key_size, data_size, key_room));
    memcpy(key, data, data_size);
    *bits = c->bits;
    return accept_key(c, is_public(attributes), key, data_size);
}

psa_status_t ecc_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key,
                                       size_t key_size, uint8_t *data, size_t data_room,
                                       size_t *data_size) {
    const curve *c = NULL;
    TRY(find_curve(&c, attributes, key_size));
    TRY(claim(data_size, public_size_of(c), data_room));
    if (is_public(attributes)) {
        memcpy(data, key, *data_size);
        return PSA_SUCCESS;
    }
    return c->id == X25519
               ? x25519(data, key, key_size, NULL)
               : status_of(ON_CORES(public_key, id_of(c), data, *data_size, key, key_size));
}

/* PSA keeps only the private half, so this multiplies no point. */
psa_status_t ecc_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key,
                                  size_t key_room, size_t *key_size) {
    const curve *c = NULL;
    uint8_t wide[ECC_P521_ENTROPY_SIZE];
    TRY(find_curve(&c, attributes, 0));
    TRY(claim(key_size, size_of(c), key_room));
    if (c->id == X25519) {
        TRY(psa_generate_random(key, X25519_SIZE));
        clamp(key);
        return PSA_SUCCESS;
    }
    const size_t size = ecc_size(id_of(c), ECC_SIZE_ENTROPY);
    psa_status_t status = psa_generate_random(wide, size);
    if (status == PSA_SUCCESS) {
        status = status_of(ecc_reduce_scalar(id_of(c), key, *key_size, wide, size));
    }
    ecc_wipe(wide, sizeof wide);
    return status;
}

/* Returns a hash that the library refuses, if it has none of that kind. */
static ecc_hash_id hash_of(psa_algorithm_t hash) {
    return hash == PSA_ALG_SHA_1     ? ECC_SHA1
           : hash == PSA_ALG_SHA_224 ? ECC_SHA224
           : hash == PSA_ALG_SHA_256 ? ECC_SHA256
           : hash == PSA_ALG_SHA_384 ? ECC_SHA384
           : hash == PSA_ALG_SHA_512 ? ECC_SHA512
                                     : (ecc_hash_id)ABSENT;
}

/* Finds the curve of a key that is to be used for ECDSA. */
static psa_status_t find_signing_curve(const curve **found, const psa_key_attributes_t *attributes,
                                       size_t key_size, psa_algorithm_t algorithm) {
    TRY(find_curve(found, attributes, key_size));
    return require(PSA_ALG_IS_ECDSA(algorithm) && (*found)->id != X25519,
                   PSA_ERROR_INVALID_ARGUMENT);
}

/* A randomised signature has RFC 6979's nonce too, with random bytes as its extra input. So a poor
 * generator does no harm. */
psa_status_t ecc_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                               size_t key_size, psa_algorithm_t algorithm, const uint8_t *digest,
                               size_t digest_size, uint8_t *signature, size_t signature_room,
                               size_t *signature_size) {
    const curve *c = NULL;
    const int is_random = !PSA_ALG_ECDSA_IS_DETERMINISTIC(algorithm);
    const psa_algorithm_t hash = is_random ? PSA_ALG_SHA_256 : PSA_ALG_SIGN_GET_HASH(algorithm);
    uint8_t extra[EXTRA_SIZE];
    TRY(find_signing_curve(&c, attributes, key_size, algorithm));
    TRY(require(hash != 0, PSA_ERROR_INVALID_ARGUMENT));
    TRY(claim(signature_size, 2 * size_of(c), signature_room));
    psa_status_t status = is_random ? psa_generate_random(extra, sizeof extra) : PSA_SUCCESS;
    if (status == PSA_SUCCESS) {
        status =
            status_of(ON_CORES(sign, id_of(c), signature, *signature_size, key, key_size, digest,
                               digest_size, hash_of(hash), extra, is_random ? sizeof extra : 0));
    }
    ecc_wipe(extra, sizeof extra);
    return status;
}

psa_status_t ecc_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                                 size_t key_size, psa_algorithm_t algorithm, const uint8_t *digest,
                                 size_t digest_size, const uint8_t *signature,
                                 size_t signature_size) {
    const curve *c = NULL;
    uint8_t point[ECC_P521_PUBLIC_KEY_SIZE];
    size_t size = 0;
    TRY(find_signing_curve(&c, attributes, key_size, algorithm));
    TRY(ecc_psa_export_public_key(attributes, key, key_size, point, sizeof point, &size));
    const ecc_status status =
        ON_CORES(verify, id_of(c), point, size, digest, digest_size, signature, signature_size);
    return status == ECC_ERROR_DIGEST ? PSA_ERROR_INVALID_SIGNATURE : status_of(status);
}

psa_status_t ecc_psa_key_agreement(const psa_key_attributes_t *attributes, const uint8_t *key,
                                   size_t key_size, psa_algorithm_t algorithm, const uint8_t *peer,
                                   size_t peer_size, uint8_t *secret, size_t secret_room,
                                   size_t *secret_size) {
    const curve *c = NULL;
    TRY(require(algorithm == PSA_ALG_ECDH, PSA_ERROR_INVALID_ARGUMENT));
    TRY(find_curve(&c, attributes, key_size));
    TRY(require(!is_public(attributes) && peer_size == public_size_of(c),
                PSA_ERROR_INVALID_ARGUMENT));
    TRY(claim(secret_size, size_of(c), secret_room));
    return c->id == X25519 ? x25519(secret, key, key_size, peer)
                           : status_of(ON_CORES(ecdh, id_of(c), secret, *secret_size, key, key_size,
                                                peer, peer_size));
}
