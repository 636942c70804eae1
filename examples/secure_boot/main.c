/* Secure boot: checks an MCUboot image (mcuboot.h) that may be larger than RAM, a page at a time.
 * sign.sh makes one, with a P-256 or an Ed25519 key, and policy.h says which images may run.
 *
 * Two things are left to your product.
 *
 * Something must check this checker. It, its keys and its policy are only as safe as the memory
 * that they boot from. On xCORE that takes XMOS's own secure boot, whose keys are in OTP, with JTAG
 * off.
 *
 * Flash can change between checking and loading, since it is another chip on an open bus. This
 * program only checks. A loader must hash the very bytes that it has copied to RAM, and then run
 * that copy. It must not read the image from flash a second time. */
#include <print.h>
#include <string.h>
#include <unistd.h>

#include "ecc_par.h"
#include "ecc_par_25519.h"
#include "mcuboot.h"
#include "policy.h"

/* The size of the table tells the kind of its keys, so only one kind of verification is linked. */
enum {
    P256_KEY_SIZE = ECC_P256_SPKI_SIZE,
    ED25519_KEY_AT = 12, /* after the head of its SubjectPublicKeyInfo */
    ED25519_KEY_SIZE = ED25519_KEY_AT + ECC_ED25519_PUBLIC_KEY_SIZE,
    IS_P256 = sizeof vendor_keys % P256_KEY_SIZE == 0,
    KEY_SIZE = IS_P256 ? P256_KEY_SIZE : ED25519_KEY_SIZE,
    KEY_COUNT = sizeof vendor_keys / KEY_SIZE,
    SIGNATURE_TYPE = IS_P256 ? ECDSA : ED25519
};
typedef char the_keys_are_of_one_kind[sizeof vendor_keys % KEY_SIZE || KEY_COUNT > 32 ? -1 : 1];

/* Nothing else runs yet, so the check can have as many cores as help it. */
enum { CORES = 4, PAGE_SIZE = 1024, DIGEST_SIZE = ECC_SHA256_DIGEST_SIZE };

/* A function that returns a refusal gives the reason why the image must not run, or else NULL. */
typedef const char *refusal;
#define REQUIRE(condition, otherwise)                                                              \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return (otherwise);                                                                    \
        }                                                                                          \
    } while (0)

/* The value of a record. `bytes` is NULL if the image has no such record. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} value;

/* All that is kept of an image. It is read from flash once, so what is hashed is what is judged. */
typedef struct {
    uint8_t header[HEADER_SIZE], digest[DIGEST_SIZE];
    uint8_t protected_part[PAGE_SIZE], unprotected_part[PAGE_SIZE];
    value security_counter, vendor_id, class_id; /* in the protected part */
    value claimed_digest, key_hash, whole_key, signature;
} image;

/* Stands for the flash driver. Returns whether there were so many bytes. */
static int read_flash(uint8_t *bytes, size_t size) {
    return read(0, bytes, size) == (ssize_t)size;
}

static uint32_t number(const uint8_t *bytes, size_t size) {
    uint32_t sum = 0;
    while (size-- > 0) {
        sum = sum << 8 | bytes[size];
    }
    return sum;
}

static int holds(value record, const uint8_t *bytes, size_t size) {
    return record.bytes && record.size == size && memcmp(record.bytes, bytes, size) == 0;
}

/* Where a record of that type is kept, or NULL if that part of an image may not have one. */
static value *place_for(image *im, uint32_t magic, uint32_t type) {
    if (magic == PROTECTED_MAGIC) {
        switch (type) {
        case SECURITY_COUNTER: return &im->security_counter;
        case VENDOR_ID: return &im->vendor_id;
        case CLASS_ID: return &im->class_id;
        default: return NULL;
        }
    }
    switch (type) {
    case SHA256: return &im->claimed_digest;
    case KEY_HASH: return &im->key_hash;
    case WHOLE_KEY: return &im->whole_key;
    case SIGNATURE_TYPE: return &im->signature;
    default: return NULL;
    }
}

/* Reads one part of records from flash into `part`, and finds each one's value there. */
static refusal read_records(image *im, uint8_t part[PAGE_SIZE], uint32_t magic) {
    REQUIRE(read_flash(part, HEAD_SIZE), "cut short");
    const size_t end = number(part + 2, 2);
    REQUIRE(number(part, 2) == magic && end >= HEAD_SIZE && end <= PAGE_SIZE, "bad records");
    REQUIRE(read_flash(part + HEAD_SIZE, end - HEAD_SIZE), "cut short");
    for (size_t at = HEAD_SIZE; at < end;) {
        REQUIRE(at + HEAD_SIZE <= end, "bad records");
        const uint32_t type = number(part + at, 2);
        const value found = {part + at + HEAD_SIZE, number(part + at + 2, 2)};
        value *place = place_for(im, magic, type);
        at += HEAD_SIZE + found.size;
        REQUIRE(at <= end, "bad records");
        REQUIRE(place, refusal_of_record(type));
        REQUIRE(!place->bytes, "a record that comes twice");
        *place = found;
    }
    return NULL;
}

/* Reads the whole image, keeps its header and its records, and works out its digest. */
static refusal read_image(image *im) {
    const uint8_t *header = im->header;
    REQUIRE(read_flash(im->header, HEADER_SIZE) && number(header, 4) == image_magic &&
                number(header + AT_HEADER_SIZE, 2) >= HEADER_SIZE,
            "no image");
    REQUIRE(number(header + AT_CODE_SIZE, 4) <= MAX_CODE_SIZE, "too long");
    REQUIRE(!number(header + AT_FLAGS, 4), refusal_of_flags(number(header + AT_FLAGS, 4)));

    ecc_hash_context hash;
    REQUIRE(!ecc_hash_start(&hash, ECC_SHA256) && !ecc_hash_update(&hash, header, HEADER_SIZE),
            "no hash");
    uint8_t *page = im->unprotected_part; /* which is not yet in use */
    size_t left =
        number(header + AT_HEADER_SIZE, 2) - HEADER_SIZE + number(header + AT_CODE_SIZE, 4);
    for (size_t size; left > 0; left -= size) {
        size = left < PAGE_SIZE ? left : PAGE_SIZE;
        REQUIRE(read_flash(page, size), "cut short");
        REQUIRE(!ecc_par_hash_update(&hash, page, size, CORES), "no hash");
    }
    const size_t protected_size = number(header + AT_PROTECTED_SIZE, 2);
    if (protected_size > 0) {
        refusal reason = read_records(im, im->protected_part, PROTECTED_MAGIC);
        REQUIRE(!reason, reason);
        REQUIRE(number(im->protected_part + 2, 2) == protected_size, "bad records");
    }
    REQUIRE(!ecc_hash_update(&hash, im->protected_part, protected_size) &&
                !ecc_hash_finish(&hash, im->digest, DIGEST_SIZE),
            "no hash");
    return read_records(im, im->unprotected_part, UNPROTECTED_MAGIC);
}

/* The index of the vendor's key that the image names, or KEY_COUNT if it names none of them. */
static unsigned find_key(const image *im) {
    for (unsigned index = 0; index < KEY_COUNT; index++) {
        const uint8_t *key = vendor_keys + (size_t)index * KEY_SIZE;
        uint8_t hash[DIGEST_SIZE];
        if (ecc_hash(ECC_SHA256, hash, sizeof hash, key, KEY_SIZE) == ECC_OK &&
            (holds(im->key_hash, hash, sizeof hash) || holds(im->whole_key, key, KEY_SIZE))) {
            return index;
        }
    }
    return KEY_COUNT;
}

static int is_signed_by(const image *im, const uint8_t key[KEY_SIZE]) {
    const uint8_t *bytes = im->signature.bytes;
    size_t size = im->signature.size;
    if (!IS_P256) { /* MCUboot's Ed25519 signs the digest as its message */
        return ecc_par_ed25519_verify(key + ED25519_KEY_AT, ECC_ED25519_PUBLIC_KEY_SIZE, im->digest,
                                      DIGEST_SIZE, bytes, size, CORES) == ECC_OK;
    }
    /* The second byte of a DER signature is the size of the rest. --pad-sig puts zeros after it. */
    while (size > 2 && size > 2U + bytes[1] && bytes[size - 1] == 0) {
        size--;
    }
    uint8_t point[ECC_P256_PUBLIC_KEY_SIZE], signature[ECC_P256_SIGNATURE_SIZE];
    return ecc_import_spki(ECC_P256, point, sizeof point, key, KEY_SIZE) == ECC_OK &&
           ecc_signature_from_der(ECC_P256, signature, sizeof signature, bytes, size) == ECC_OK &&
           ecc_par_verify(ECC_P256, point, sizeof point, im->digest, DIGEST_SIZE, signature,
                          sizeof signature, CORES) == ECC_OK;
}

/* Checks that the vendor made the image. */
static refusal check_origin(const image *im) {
    const uint8_t *key_record = im->key_hash.bytes ? im->key_hash.bytes : im->whole_key.bytes;
    REQUIRE(im->claimed_digest.bytes, "no digest");
    REQUIRE(holds(im->claimed_digest, im->digest, DIGEST_SIZE), "damaged");
    REQUIRE(key_record, "no key");
    REQUIRE(im->signature.bytes, "no signature");
    REQUIRE(!(im->key_hash.bytes && im->whole_key.bytes), "a record that comes twice");
    REQUIRE(key_record < im->signature.bytes, "a signature before its key");
    const unsigned index = find_key(im);
    REQUIRE(index < KEY_COUNT, "another key");
    REQUIRE(!((uint32_t)RETIRED_KEYS >> index & 1), "a retired key");
    REQUIRE(is_signed_by(im, vendor_keys + (size_t)index * KEY_SIZE), "bad signature");
    return NULL;
}

static int is_too_old(const uint8_t *header) {
    const uint32_t oldest[] = {OLDEST_VERSION};
    const uint32_t own[] = {header[AT_MAJOR], header[AT_MINOR], number(header + AT_REVISION, 2),
                            number(header + AT_BUILD, 4)};
    size_t part = 0;
    while (part < 3 && own[part] == oldest[part]) {
        part++;
    }
    return own[part] < oldest[part];
}

/* Checks that the vendor meant the image for this product, and has not since withdrawn it. */
static refusal check_policy(const image *im) {
    REQUIRE(im->vendor_id.bytes && im->class_id.bytes, "no vendor id or no class id");
    REQUIRE(holds(im->vendor_id, vendor_id, sizeof vendor_id), "another vendor");
    REQUIRE(holds(im->class_id, class_id, sizeof class_id), "another product");
    REQUIRE(!is_too_old(im->header), "too old");
    REQUIRE(im->security_counter.size == 4, "no security counter");
    REQUIRE(number(im->security_counter.bytes, 4) >= LEAST_SECURITY_COUNTER,
            "a security counter that is too low");
    return NULL;
}

int main(void) {
    static image im;
    refusal reason = read_image(&im);
    reason = reason ? reason : check_origin(&im);
    reason = reason ? reason : check_policy(&im);
    printstr(reason ? "refused: " : "accepted");
    printstrln(reason ? reason : "");
    return reason != NULL;
}
