/* A gate for XMOS's flash upgrades, which writes no byte before it is authenticated.
 *
 * XMOS's loader boots any image with a right CRC, wherever it finds one. So a check after writing
 * is too late, and holding back the first page is not enough: an image can hide inside another.
 *
 * pack.py makes what this takes. Its numbers are little-endian, and docs/upgrade.md has more.
 *
 *     manifest   "xeccUPG1", product, version and length (4 bytes each), 12 zeros, a hash (32)
 *     signature  ECDSA on P-256 of the manifest's SHA-256 (64)
 *     chunks     a hash (32), then 1,024 bytes of xflash's file, or in the last chunk the rest
 *
 * Each hash is the SHA-256 of the whole chunk that follows, and the last chunk's is zeros. */
#ifndef UPGRADE_H
#define UPGRADE_H

#include <stddef.h>
#include <stdint.h>

enum { UPGRADE_HASH_SIZE = 32, UPGRADE_PAYLOAD_SIZE = 1024 };

/* What a device accepts. */
typedef struct {
    const uint8_t *key; /* the vendor's, as a point of P-256 */
    size_t key_size;
    uint32_t product;
    uint32_t version; /* of the firmware that is running. An upgrade must have a higher one */
    uint32_t room;    /* the most bytes that an upgrade may take in flash */
} upgrade_policy;

typedef enum {
    UPGRADE_OK = 0,
    UPGRADE_NOT_BEGUN,
    UPGRADE_NOT_PACKED,    /* it does not start with a manifest */
    UPGRADE_NOT_SIGNED,    /* the signature is not the vendor's */
    UPGRADE_OTHER_PRODUCT, /* from here on, the manifest is the vendor's */
    UPGRADE_NOT_NEWER,
    UPGRADE_NO_ROOM,
    UPGRADE_DAMAGED, /* a chunk does not have the hash that the one before gave */
    UPGRADE_TOO_LONG,
    UPGRADE_TOO_SHORT,
    UPGRADE_FLASH_FAILED
} upgrade_status;

/* The members are private. */
typedef struct {
    const upgrade_policy *policy;
    upgrade_status status;
    int is_writing;
    uint32_t left;       /* the bytes of xflash's file that are not yet written */
    size_t held, wanted; /* the bytes of the part that is arriving, so far and in all */
    uint8_t next_hash[UPGRADE_HASH_SIZE];
    uint8_t part[UPGRADE_HASH_SIZE + UPGRADE_PAYLOAD_SIZE];
} upgrade;

/* Starts a download, and touches no flash. It gives up any download that is under way.
 * In: *u is zeros, or has been begun before. The flash is connected, and *policy outlasts *u. */
void upgrade_begin(upgrade *u, const upgrade_policy *policy);

/* Takes the next bytes, such as a DFU block. After a failure, each call gives that failure again
 * and writes nothing. The call that completes the signature verifies it and then erases. */
upgrade_status upgrade_take(upgrade *u, const uint8_t *bytes, size_t size);

/* Ends the download. UPGRADE_OK means that the whole of a signed image is in flash. */
upgrade_status upgrade_end(upgrade *u);

#endif
