/* Secure boot: checks an MCUboot image that may be larger than RAM, a page at a time. imgtool makes
 * one, with a P-256 or an Ed25519 key (sign.sh). Its numbers are little-endian:
 *
 *     header, padded | code | protected records, if any | records: the digest, the key, the
 * signature
 *
 * The digest is the SHA-256 of the first three parts, so no size or version there can be changed.
 * An image that is encrypted or compressed, or that has another hash, is refused. */
#include <print.h>
#include <string.h>
#include <unistd.h>

#include "ecc_par.h"
#include "ecc_par_25519.h"

/* A SubjectPublicKeyInfo, as written by sign.sh. Its size tells its kind, so only one is linked. */
static const uint8_t vendor_key[] = {
#include "vendor_key.inc"
};
enum { P256_KEY_SIZE = 91, ED25519_KEY_SIZE = 44, IS_P256 = sizeof vendor_key == P256_KEY_SIZE };
typedef char the_key_is_of_either_kind[IS_P256 || sizeof vendor_key == ED25519_KEY_SIZE ? 1 : -1];

/* A product keeps the oldest major version that it accepts in OTP, and raises it after an update.
 */
enum { OLDEST_VERSION = 2, MAX_LENGTH = 1 << 20, PAGE_SIZE = 1024, DIGEST_SIZE = 32 };

/* Nothing else runs yet, so the check can have as many cores as help it. */
enum { CORES = 4 };

/* The header's fields, by their offsets. */
enum {
    AT_HEADER_SIZE = 8,
    AT_PROTECTED_SIZE = 10,
    AT_CODE_SIZE = 12,
    AT_FLAGS = 16,
    AT_MAJOR = 20,
    HEADER_SIZE = 32
};
static const uint32_t image_magic = 0x96f3b83d;
enum { PLAIN_FLAGS = 0x121 }; /* those that say only where the code runs */

/* The records follow a magic and their size with it. Each is a type, a size and a value. */
enum { RECORDS_MAGIC = 0x6907, RECORD_HEAD = 4 };
enum { KEY_HASH = 1, WHOLE_KEY = 2, SHA256 = 0x10, ECDSA = 0x22, ED25519 = 0x24 };

/* Stands for the flash driver. Returns whether there were so many bytes. */
static int read_flash(uint8_t *bytes, size_t size) {
    return read(0, bytes, size) == (ssize_t)size;
}

static uint32_t number(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }
    return value;
}

static int is_same(const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size) {
    return a_size == b_size && memcmp(a, b, a_size) == 0;
}

/* MCUboot's Ed25519 signs the digest as its message. */
static int is_signature(const uint8_t *value, size_t size, const uint8_t *digest) {
    if (!IS_P256) {
        return ecc_par_ed25519_verify(vendor_key + sizeof vendor_key - 32, 32, digest, DIGEST_SIZE,
                                      value, size, CORES) == ECC_OK;
    }
    /* The second byte of a DER signature is the size of the rest. --pad-sig puts zeros after it. */
    while (size > 2 && size > 2U + value[1] && value[size - 1] == 0) {
        size--;
    }
    uint8_t point[65], signature[64];
    return ecc_import_spki(ECC_P256, point, sizeof point, vendor_key, sizeof vendor_key) ==
               ECC_OK &&
           ecc_signature_from_der(ECC_P256, signature, sizeof signature, value, size) == ECC_OK &&
           ecc_par_verify(ECC_P256, point, sizeof point, digest, DIGEST_SIZE, signature,
                          sizeof signature, CORES) == ECC_OK;
}

/* No signature covers these records, so one that is not understood is refused. */
static const char *check_records(const uint8_t *at, size_t left, const uint8_t *digest) {
    uint8_t key_hash[DIGEST_SIZE];
    int is_signed = 0;
    if (ecc_hash(ECC_SHA256, key_hash, sizeof key_hash, vendor_key, sizeof vendor_key) != ECC_OK) {
        return "no hash";
    }
    for (size_t size; left > 0; at += size, left -= size) {
        size = left < RECORD_HEAD ? 0 : number(at + 2, 2);
        if (RECORD_HEAD + size > left) {
            return "bad records";
        }
        const uint32_t type = number(at, 2);
        at += RECORD_HEAD;
        left -= RECORD_HEAD;
        if (type == SHA256) {
            if (!is_same(at, size, digest, DIGEST_SIZE)) {
                return "damaged";
            }
        } else if (type == KEY_HASH || type == WHOLE_KEY) {
            if (!is_same(at, size, key_hash, sizeof key_hash) &&
                !is_same(at, size, vendor_key, sizeof vendor_key)) {
                return "another key";
            }
        } else if (type == (IS_P256 ? ECDSA : ED25519)) {
            is_signed = is_signature(at, size, digest);
        } else {
            return "bad records";
        }
    }
    return is_signed ? NULL : "bad signature";
}

/* Returns why the image must not run, or NULL if it may. */
static const char *check_image(void) {
    uint8_t header[HEADER_SIZE], page[PAGE_SIZE], digest[DIGEST_SIZE];
    if (!read_flash(header, sizeof header) || number(header, 4) != image_magic ||
        number(header + AT_HEADER_SIZE, 2) < HEADER_SIZE) {
        return "no image";
    }
    if (number(header + AT_CODE_SIZE, 4) > MAX_LENGTH) {
        return "too long";
    }
    size_t left = number(header + AT_HEADER_SIZE, 2) - HEADER_SIZE +
                  number(header + AT_CODE_SIZE, 4) + number(header + AT_PROTECTED_SIZE, 2);

    ecc_hash_context hash;
    int failed = ecc_hash_start(&hash, ECC_SHA256) || ecc_hash_update(&hash, header, sizeof header);
    for (size_t size; left > 0 && !failed; left -= size) {
        size = left < sizeof page ? left : sizeof page;
        failed = !read_flash(page, size) || ecc_par_hash_update(&hash, page, size, CORES);
    }
    if (failed || ecc_hash_finish(&hash, digest, sizeof digest) || !read_flash(page, RECORD_HEAD)) {
        return "cut short";
    }
    if (number(header + AT_FLAGS, 4) & ~(uint32_t)PLAIN_FLAGS) {
        return "not a plain image";
    }

    const size_t size = number(page + 2, 2);
    if (number(page, 2) != RECORDS_MAGIC || size < RECORD_HEAD || size > sizeof page) {
        return "bad records";
    }
    if (!read_flash(page, size - RECORD_HEAD)) {
        return "cut short";
    }
    const char *refusal = check_records(page, size - RECORD_HEAD, digest);
    return refusal ? refusal : header[AT_MAJOR] < OLDEST_VERSION ? "too old" : NULL;
}

int main(void) {
    const char *refusal = check_image();
    printstr(refusal ? "refused: " : "accepted");
    printstrln(refusal ? refusal : "");
    return refusal != NULL;
}
