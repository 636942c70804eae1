/* What this product accepts. Change these for yours. A real product keeps the three that rise in
 * OTP, and raises them once an update has proved itself. */
#ifndef POLICY_H
#define POLICY_H

#include <stdint.h>

/* Major, minor, revision and build. */
#ifndef OLDEST_VERSION
#define OLDEST_VERSION 2, 0, 0, 0
#endif

/* imgtool's --security-counter. sign.sh gives it the major version, unless you pass another. */
#ifndef LEAST_SECURITY_COUNTER
#define LEAST_SECURITY_COUNTER 2
#endif

/* Bit n retires key n of the table below, counting from 0. */
#ifndef RETIRED_KEYS
#define RETIRED_KEYS 0
#endif

/* SubjectPublicKeyInfos of one kind, one after another, as sign.sh writes them. Build in a spare
 * key from the start, and keep it offline: this table cannot change once the product has shipped.
 */
static const uint8_t vendor_keys[] = {
#include "vendor_key.inc"
};

/* The UUIDs that imgtool makes of sign.sh's --vid example.com and --cid secure_boot. */
static const uint8_t vendor_id[16] = {0xcf, 0xbf, 0xf0, 0xd1, 0x93, 0x75, 0x56, 0x85,
                                      0x96, 0x8c, 0x48, 0xce, 0x8b, 0x15, 0xae, 0x17};
static const uint8_t class_id[16] = {0x03, 0x94, 0x17, 0x4b, 0x5f, 0xff, 0x51, 0x84,
                                     0xbd, 0xb1, 0xce, 0xe6, 0x0b, 0x61, 0xec, 0xda};

enum { MAX_CODE_SIZE = 1 << 20 };

#endif
