/* A PKCS#10 certificate request for a P-256 key, in PEM. All sizes but the signature's are fixed,
 * so its DER is a template. The subject is CN=xecc- and then 16 digits of the public key's hash. */
#include <stdio.h>

#include "ecc.h"

#define POINT_SIZE ECC_P256_PUBLIC_KEY_SIZE
#define SPKI_SIZE ECC_P256_SPKI_SIZE
#define DIGEST_SIZE ECC_SHA256_DIGEST_SIZE
#define DER_ROOM ECC_P256_DER_SIGNATURE_SIZE

#define NAME_AT 24
#define SPKI_AT (NAME_AT + 16)
#define SIGNED_AT 3 /* the part that is signed */
#define SIGNED_SIZE 133
#define SIGNATURE_AT (SIGNED_AT + SIGNED_SIZE + 15)
#define REQUEST_ROOM (SIGNATURE_AT + DER_ROOM)

static void put(uint8_t request[], size_t at, const uint8_t bytes[], size_t size) {
    for (size_t i = 0; i < size; i++) {
        request[at + i] = bytes[i];
    }
}

/* Writes all that is signed, and gives its digest. Returns 0 if it fails. */
static int begin_request(uint8_t request[], uint8_t digest[], const uint8_t point[]) {
    // clang-format off
    const uint8_t head[] = {
        0x30, 0x81, SIGNED_SIZE - 3,        /* CertificationRequestInfo */
        0x02, 1, 0,                         /* version 1 */
        0x30, 32, 0x31, 30, 0x30, 28,       /* a name of one attribute: */
        0x06, 3, 0x55, 4, 3, 0x0c, 21,      /* commonName, in 21 bytes of UTF-8 */
        'x', 'e', 'c', 'c', '-'};
    // clang-format on
    const uint8_t no_attributes[] = {0xa0, 0};
    const char digits[] = "0123456789abcdef";
    uint8_t spki[SPKI_SIZE], info[SIGNED_SIZE];
    if (ecc_export_spki(ECC_P256, spki, SPKI_SIZE, point, POINT_SIZE) != ECC_OK ||
        ecc_hash(ECC_SHA256, digest, DIGEST_SIZE, spki, SPKI_SIZE) != ECC_OK) {
        return 0;
    }
    put(info, 0, head, sizeof(head));
    for (size_t i = 0; i < 16; i++) {
        info[NAME_AT + i] = digits[digest[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    put(info, SPKI_AT, spki, SPKI_SIZE);
    put(info, SPKI_AT + SPKI_SIZE, no_attributes, 2);
    put(request, SIGNED_AT, info, SIGNED_SIZE);
    return ecc_hash(ECC_SHA256, digest, DIGEST_SIZE, info, SIGNED_SIZE) == ECC_OK;
}

/* Adds the signature, which is in DER. Returns the size of the whole. */
static size_t end_request(uint8_t request[], const uint8_t der[], size_t der_size) {
    // clang-format off
    const uint8_t middle[] = {
        0x30, 10, 0x06, 8, 0x2a, 0x86, 0x48, 0xce, 0x3d, 4, 3, 2, /* ecdsa-with-SHA256 */
        0x03, 0, 0};                                              /* a string of whole bytes */
    // clang-format on
    put(request, SIGNED_AT + SIGNED_SIZE, middle, sizeof(middle));
    request[SIGNATURE_AT - 2] = der_size + 1;
    put(request, SIGNATURE_AT, der, der_size);
    request[0] = 0x30;
    request[1] = 0x81;
    request[2] = SIGNATURE_AT + der_size - SIGNED_AT;
    return SIGNATURE_AT + der_size;
}

static void print_request(const uint8_t request[], size_t size) {
    const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    printf("-----BEGIN CERTIFICATE REQUEST-----");
    for (size_t at = 0; at < size; at += 3) {
        unsigned bits = 0;
        for (size_t i = at; i < at + 3; i++) {
            bits = bits << 8 | (i < size ? request[i] : 0);
        }
        if (at % 48 == 0) {
            printf("\n");
        }
        for (size_t i = 0; i < 4; i++) {
            printf("%c", at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    printf("\n-----END CERTIFICATE REQUEST-----\n");
}
