/* The format of an MCUboot image. Its numbers are little-endian:
 *
 *     header, padded | code | protected records | unprotected records
 *
 * The digest is the SHA-256 of the first three parts. The last part holds that digest, the key and
 * the signature. Each part of records starts with a magic and the part's whole size, and each
 * record with its type and the size of its value. */
#ifndef MCUBOOT_H
#define MCUBOOT_H

#include <stdint.h>

/* The header's fields, by their offsets. */
enum {
    AT_HEADER_SIZE = 8,
    AT_PROTECTED_SIZE = 10,
    AT_CODE_SIZE = 12,
    AT_FLAGS = 16,
    AT_MAJOR = 20,
    AT_MINOR = 21,
    AT_REVISION = 22,
    AT_BUILD = 24,
    HEADER_SIZE = 32
};

static const uint32_t image_magic = 0x96f3b83d;
enum { PROTECTED_MAGIC = 0x6908, UNPROTECTED_MAGIC = 0x6907, HEAD_SIZE = 4 };

/* The records that this loader enforces. */
enum { KEY_HASH = 1, WHOLE_KEY = 2, SHA256 = 0x10, ECDSA = 0x22, ED25519 = 0x24 };
enum { SECURITY_COUNTER = 0x50, VENDOR_ID = 0x74, CLASS_ID = 0x75 };

/* The refusal of a record that it does not enforce, or that is in the wrong part. */
static const char *refusal_of_record(uint32_t type) {
    switch (type) {
    case ECDSA: return "an ECDSA signature, where none is expected";
    case ED25519: return "an Ed25519 signature, where none is expected";
    case SECURITY_COUNTER: return "an unprotected security counter";
    case 0x11: return "a SHA-384 digest";
    case 0x12: return "a SHA-512 digest";
    case 0x20:
    case 0x23: return "an RSA signature";
    case 0x25: return "a pure signature";
    case 0x40: return "a dependency on another image";
    case 0x60: return "a boot record";
    default: return type >= 0xa0 ? "a vendor's own record" : "an unknown or misplaced record";
    }
}

/* The refusal of a header's flags, of which it enforces none. In: they are not 0. */
static const char *refusal_of_flags(uint32_t flags) {
    enum { ENCRYPTED = 0x00c, NOT_BOOTABLE = 0x010, AT_AN_ADDRESS = 0x120, COMPRESSED = 0xe00 };
    return flags & ENCRYPTED       ? "an encrypted image"
           : flags & COMPRESSED    ? "a compressed image"
           : flags & NOT_BOOTABLE  ? "an image that is not bootable"
           : flags & AT_AN_ADDRESS ? "an image for a given address"
                                   : "an unknown flag";
}

#endif
