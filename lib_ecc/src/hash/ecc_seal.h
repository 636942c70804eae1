/* A seal tells a secret structure that the library filled from memory that holds something else,
 * such as a variable that was never set, or an old structure that has been partly overwritten. It
 * is a checksum, and no defence against someone who can write to the structure. */
#ifndef ECC_SEAL_H
#define ECC_SEAL_H

#include "ecc_call.h"

/* Returns the seal of those bytes. It is as secret as they are. */
uint32_t ecc_seal(const void *bytes, size_t size);

/* Returns ECC_OK if `seal` is that of the bytes, and otherwise ECC_ERROR_STATE. Only that verdict
 * is declassified. */
ecc_status ecc_check_seal(const void *bytes, size_t size, uint32_t seal);

#endif
