/* Secure boot: checks an image that is larger than RAM, a page at a time. sign.sh makes the image:
 *
 *     "XIMG", version, length (32 bits each, big-endian) | `length` bytes of code | DER signature
 *
 * The signature covers the header too, so neither the version nor the length can be changed. */
#include <print.h>
#include <string.h>
#include <unistd.h>

#include "ecc_par.h"

/* OpenSSL's uncompressed P-256 point, as written by sign.sh. */
static const uint8_t vendor_key[65] = {
#include "vendor_key.inc"
};

/* A product keeps the oldest version that it accepts in OTP, and raises it after an update. */
enum { OLDEST_VERSION = 2, MAX_LENGTH = 1 << 20, HEADER_SIZE = 12, PAGE_SIZE = 1024 };

/* Nothing else runs yet, so the check can have as many cores as help it. */
enum { CORES = 4 };

/* Stands for the flash driver. Returns how many bytes there were. */
static size_t read_flash(uint8_t *bytes, size_t size) {
    const ssize_t count = read(0, bytes, size);
    return count < 0 ? 0 : (size_t)count;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* Returns why the image must not run, or NULL if it may. */
static const char *check_image(void) {
    uint8_t header[HEADER_SIZE], page[PAGE_SIZE], digest[32], signature[64];
    if (read_flash(header, sizeof header) != sizeof header || memcmp(header, "XIMG", 4) != 0) {
        return "no image";
    }
    const uint32_t version = big_endian(header + 4), length = big_endian(header + 8);
    if (length > MAX_LENGTH) {
        return "too long";
    }

    ecc_hash_context hash;
    int failed = ecc_hash_start(&hash, ECC_SHA256) || ecc_hash_update(&hash, header, sizeof header);
    for (size_t left = length, size; left > 0 && !failed; left -= size) {
        size = left < sizeof page ? left : sizeof page;
        failed = read_flash(page, size) != size || ecc_par_hash_update(&hash, page, size, CORES);
    }
    if (failed || ecc_hash_finish(&hash, digest, sizeof digest)) {
        return "cut short";
    }

    /* The second byte of a DER signature is the size of the rest. Erased flash may follow it. */
    const size_t found = read_flash(page, 72), der_size = found < 2 ? 2 : 2U + page[1];
    if (der_size > found ||
        ecc_signature_from_der(ECC_P256, signature, sizeof signature, page, der_size) ||
        ecc_par_verify(ECC_P256, vendor_key, sizeof vendor_key, digest, sizeof digest, signature,
                       sizeof signature, CORES) != ECC_OK) {
        return "bad signature";
    }
    return version < OLDEST_VERSION ? "too old" : NULL;
}

int main(void) {
    const char *refusal = check_image();
    printstr(refusal ? "refused: " : "accepted");
    printstrln(refusal ? refusal : "");
    return refusal != NULL;
}
