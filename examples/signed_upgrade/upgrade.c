#include "upgrade.h"

#include <string.h>

#include "ecc.h"
#include "flash.h"

/* Where each field of the manifest starts. */
enum { PRODUCT = 8, VERSION = 12, LENGTH = 16, ZEROS = 20, FIRST_HASH = 32, SIGNATURE = 64 };
enum { SIGNED_MANIFEST_SIZE = SIGNATURE + ECC_P256_SIGNATURE_SIZE };

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static upgrade_status check_manifest(const uint8_t *manifest, const upgrade_policy *policy) {
    static const uint8_t zeros[FIRST_HASH - ZEROS];
    uint8_t digest[UPGRADE_HASH_SIZE];
    if (memcmp(manifest, "xeccUPG1", PRODUCT) != 0 ||
        memcmp(manifest + ZEROS, zeros, sizeof zeros) != 0) {
        return UPGRADE_NOT_PACKED;
    }
    if (ecc_hash(ECC_SHA256, digest, sizeof digest, manifest, SIGNATURE) ||
        ecc_verify(ECC_P256, policy->key, policy->key_size, digest, sizeof digest,
                   manifest + SIGNATURE, ECC_P256_SIGNATURE_SIZE)) {
        return UPGRADE_NOT_SIGNED;
    }
    const uint32_t length = word_at(manifest + LENGTH);
    return word_at(manifest + PRODUCT) != policy->product   ? UPGRADE_OTHER_PRODUCT
           : word_at(manifest + VERSION) <= policy->version ? UPGRADE_NOT_NEWER
           : length == 0                                    ? UPGRADE_TOO_SHORT
           : length > policy->room                          ? UPGRADE_NO_ROOM
                                                            : UPGRADE_OK;
}

/* Makes room after the factory image, in place of any upgrade that is there. Returns 1 if it did.
 */
static int erase(uint32_t length) {
    fl_BootImageInfo factory;
    if (UPGRADE_PAYLOAD_SIZE % fl_getPageSize() != 0 || fl_getFactoryImage(&factory) != 0) {
        return 0;
    }
    fl_BootImageInfo old = factory;
    const int has_old = fl_getNextBootImage(&old) == 0;
    const unsigned size = length + (0 - length) % fl_getPageSize();
    int result = 0;
    do { /* each call erases a part, and a positive result asks for another */
        result = has_old ? fl_startImageReplace(&old, size) : fl_startImageAdd(&factory, size, 0);
    } while (result > 0);
    return result == 0;
}

/* Notes what the next chunk must be. After the last, nothing more is wanted. */
static void expect_chunk(upgrade *u, const uint8_t *hash) {
    const size_t payload = u->left < UPGRADE_PAYLOAD_SIZE ? u->left : UPGRADE_PAYLOAD_SIZE;
    memcpy(u->next_hash, hash, UPGRADE_HASH_SIZE);
    u->held = 0;
    u->wanted = payload ? UPGRADE_HASH_SIZE + payload : 0;
}

static upgrade_status take_manifest(upgrade *u) {
    const upgrade_status status = check_manifest(u->part, u->policy);
    if (status != UPGRADE_OK) {
        return status;
    }
    u->left = word_at(u->part + LENGTH);
    expect_chunk(u, u->part + FIRST_HASH);
    u->is_writing = erase(u->left);
    return u->is_writing ? UPGRADE_OK : UPGRADE_FLASH_FAILED;
}

/* The chunk is checked and written from our own copy, which the sender cannot change in between. */
static upgrade_status take_chunk(upgrade *u) {
    uint8_t digest[UPGRADE_HASH_SIZE];
    if (ecc_hash(ECC_SHA256, digest, sizeof digest, u->part, u->held) ||
        ecc_compare(digest, sizeof digest, u->next_hash, sizeof u->next_hash)) {
        return UPGRADE_DAMAGED;
    }
    memset(u->part + u->held, 0xff, sizeof u->part - u->held); /* as erased flash reads */
    for (size_t at = UPGRADE_HASH_SIZE; at < u->held; at += fl_getPageSize()) {
        if (fl_writeImagePage(u->part + at) != 0) {
            return UPGRADE_FLASH_FAILED;
        }
    }
    u->left -= (uint32_t)(u->held - UPGRADE_HASH_SIZE);
    expect_chunk(u, u->part);
    return UPGRADE_OK;
}

void upgrade_begin(upgrade *u, const upgrade_policy *policy) {
    (void)upgrade_end(u);
    u->policy = policy;
    u->wanted = SIGNED_MANIFEST_SIZE;
}

upgrade_status upgrade_take(upgrade *u, const uint8_t *bytes, size_t size) {
    if (!u->policy) {
        return UPGRADE_NOT_BEGUN;
    }
    while (size > 0 && u->status == UPGRADE_OK) {
        const size_t taken = size < u->wanted - u->held ? size : u->wanted - u->held;
        memcpy(u->part + u->held, bytes, taken);
        u->held += taken;
        bytes += taken;
        size -= taken;
        if (u->wanted == 0) {
            u->status = UPGRADE_TOO_LONG;
        } else if (u->held == u->wanted) {
            u->status = u->is_writing ? take_chunk(u) : take_manifest(u);
        }
    }
    return u->status;
}

upgrade_status upgrade_end(upgrade *u) {
    const int is_closed = !u->is_writing || fl_endWriteImage() == 0;
    const upgrade_status status = !u->policy                ? UPGRADE_NOT_BEGUN
                                  : u->status != UPGRADE_OK ? u->status
                                  : u->wanted > 0           ? UPGRADE_TOO_SHORT
                                  : !is_closed              ? UPGRADE_FLASH_FAILED
                                                            : UPGRADE_OK;
    memset(u, 0, sizeof *u);
    return status;
}
