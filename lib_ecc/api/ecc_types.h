/* Statuses, curves and hashes. The numbers are permanent. */
#ifndef ECC_TYPES_H
#define ECC_TYPES_H

#include <stddef.h>
#include <stdint.h>

#include "ecc_config.h"
#include "ecc_version.h"

#if defined(__GNUC__) && !defined(__XC__)
#define ECC_MUST_CHECK __attribute__((warn_unused_result))
#else
#define ECC_MUST_CHECK
#endif

/* Private: a call of a function that the settings leave out is an error that says why. */
#if !defined(__XC__) && (defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12))
#define ECC_NOT_BUILT_(remedy) __attribute__((unavailable(remedy)))
#else
#define ECC_NOT_BUILT_(remedy)
#endif

typedef enum {
    ECC_OK = 0,
    ECC_ERROR_CURVE = 1,               /* unknown, or not enabled in ecc_conf.h */
    ECC_ERROR_HASH = 2,                /* unknown or not enabled, or a context that is not in use */
    ECC_ERROR_NULL = 3,                /* a buffer that is needed is NULL */
    ECC_ERROR_OUTPUT_SIZE = 4,         /* an output buffer has the wrong size */
    ECC_ERROR_KEY_SIZE = 5,            /* a private key or scalar has the wrong size */
    ECC_ERROR_KEY_RANGE = 6,           /* a private key or scalar is not in 1 to n - 1 */
    ECC_ERROR_POINT_ENCODING = 7,      /* wrong size or first byte, or too large a coordinate */
    ECC_ERROR_POINT_NOT_ON_CURVE = 8,  /* the coordinates do not satisfy the curve's equation */
    ECC_ERROR_POINT_ORDER = 9,         /* infinity, or a point outside the subgroup of order n */
    ECC_ERROR_ENTROPY = 10,            /* fewer than bits(n) + 64 bits, or all 00 or all FF */
    ECC_ERROR_DIGEST = 11,             /* under 20 bytes, or zero in every bit that is used */
    ECC_ERROR_SIGNATURE_ENCODING = 12, /* wrong size, not strict DER, or r or s not in 1 to n - 1 */
    ECC_ERROR_SIGNATURE_MISMATCH = 13, /* well formed, but not for this key and digest */
    ECC_ERROR_CORES = 14,              /* too few cores asked for or free, or an unknown split */
    ECC_ERROR_SELF_TEST = 15,          /* a known-answer test gave another answer */
    ECC_ERROR_METHOD = 16,  /* a study method that is unknown or does not suit the call */
    ECC_ERROR_STATE = 17,   /* a key, a verifier or a generator that has not been set up */
    ECC_ERROR_NOISE = 18,   /* the source of entropy failed a health test */
    ECC_ERROR_FAULT = 19,   /* a result failed its own check: a register or memory was disturbed */
    ECC_ERROR_CHANGED = 20, /* a message changed while it was being signed */
    ECC_ERROR_BUSY = 21,    /* the ring oscillator or a resource of the tile could not be had */
    ECC_ERROR_OVERLAP = 22, /* an output overlaps an input that is read again after it is written */
    ECC_ERROR_MISMATCH = 23 /* the bytes that ecc_compare() was given differ */
} ecc_status;

/* docs/api.md says which of these are deprecated or too weak for new designs. */
typedef enum {
    ECC_SECP128R1 = 1,
    ECC_SECP160R1 = 2,
    ECC_P192 = 3,
    ECC_P224 = 4,
    ECC_P256 = 5,
    ECC_P384 = 6,
    ECC_P521 = 7,
    ECC_SECP256K1 = 8,
    ECC_K163 = 9,
    ECC_B163 = 10,
    ECC_K233 = 11,
    ECC_B233 = 12,
    ECC_K283 = 13,
    ECC_B283 = 14,
    ECC_K409 = 15,
    ECC_B409 = 16,
    ECC_K571 = 17,
    ECC_B571 = 18
} ecc_curve_id;

typedef enum {
    ECC_SHA1 = 1,
    ECC_SHA224 = 2,
    ECC_SHA256 = 3,
    ECC_SHA384 = 4,
    ECC_SHA512 = 5
} ecc_hash_id;

#endif
