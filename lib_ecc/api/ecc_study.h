/* Methods kept for comparison and teaching. Do not ship them. They need ECC_CONF_STUDY. */
#ifndef ECC_STUDY_H
#define ECC_STUDY_H

#include "ecc.h"

#if !ECC_CONF_STUDY
#error "ecc_study.h needs ECC_CONF_STUDY defined as 1 in ecc_conf.h"
#endif

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* ecc_scalar_mul() by a Montgomery ladder: co-Z on prime curves, Lopez-Dahab on binary ones. */
ECC_MUST_CHECK ecc_status ecc_study_ladder(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                           const uint8_t *scalar, size_t scalar_size,
                                           const uint8_t *point, size_t point_size);

/* ecc_scalar_mul() by left-to-right double-and-add. Its timing gives the scalar away. */
ECC_MUST_CHECK ecc_status ecc_study_double_add_var(ecc_curve_id curve, uint8_t *result,
                                                   size_t result_size, const uint8_t *scalar,
                                                   size_t scalar_size, const uint8_t *point,
                                                   size_t point_size);

/* The same for any scalar, 0 and those from n up too, of at most as many bytes as a private key or
 * a coordinate. The point at infinity is given as zeros. */
ECC_MUST_CHECK ecc_status ecc_study_any_multiple_var(ecc_curve_id curve, uint8_t *result,
                                                     size_t result_size, const uint8_t *scalar,
                                                     size_t scalar_size, const uint8_t *point,
                                                     size_t point_size);

typedef enum {
    ECC_COMBA_8 = 8, /* Comba's method on words of that many bits, multiplied bit by bit */
    ECC_COMBA_16 = 16,
    ECC_COMBA_32 = 32,
    ECC_COMB_VAR = 4 /* the comb of width 4, whose addresses give an operand away */
} ecc_study_product;

/* The product of two polynomials of degree below 163, in 21 big-endian bytes each. A result of 41
 * bytes is whole, and one of 21 is reduced in the field of K-163. No curve has to be enabled. */
ECC_MUST_CHECK ecc_status ecc_study_gf163_product(uint8_t *result, size_t result_size,
                                                  const uint8_t *a, size_t a_size, const uint8_t *b,
                                                  size_t b_size, ecc_study_product method);

/* The methods of Byrne et al. All but the first two need a prime curve. */
typedef enum {
    ECC_DOUBLE_ADD_VAR = 1,
    ECC_DOUBLE_ADD_ALWAYS = 2,     /* constant-time: a zero bit has a dummy addition */
    ECC_EUCLID_CHAIN_VAR = 3,      /* all steps are alike, but not their count or the search */
    ECC_FIBONACCI_VAR = 4,         /* Fibonacci-and-add, on the Zeckendorf digits */
    ECC_FIBONACCI_BALANCED_VAR = 5 /* all steps are alike, but not their count or the recoding */
} ecc_study_method;

enum { ECC_STUDY_MAX_STEPS = 1600 };

/* A scalar as a sequence of point operations. It is as secret as the scalar. */
typedef struct {
    /* All of this is private. */
    uint16_t runs;
    uint8_t curve, starts_doubled, negate;
    uint8_t groups[ECC_STUDY_MAX_STEPS], digits[ECC_STUDY_MAX_STEPS];
} ecc_study_chain;

/* Together these are ecc_scalar_mul(), but they wipe nothing. On a prime curve, `group_size` may be
 * 2 or 3 as well as 1: that many point operations are then scheduled as one formula. */
ECC_MUST_CHECK ecc_status ecc_study_recode(ecc_curve_id curve, ecc_study_chain *chain,
                                           const uint8_t *scalar, size_t scalar_size,
                                           ecc_study_method method, unsigned group_size);
ECC_MUST_CHECK ecc_status ecc_study_follow(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                           const ecc_study_chain *chain, const uint8_t *point,
                                           size_t point_size);

/* The x-only Montgomery ladders of Kargl et al.: the x of a point's multiple, from its own x. They
 * are constant-time, and no curve has to be enabled. As in the paper, x is not checked against the
 * curve: one of its twist gives a multiple on the twist, and infinity gives zeros.
 *
 *   name        field                  bytes of x   of the scalar
 *   secp160r1   2^160 - 2^31 - 1       20           21
 *   p168        2^168 - 2^8 - 1        21           21
 *   oef176      (2^16 - 129)^11        22           22
 *   gf167       2^167                  21           21
 *
 * An element of oef176 is 11 coefficients of two bytes, the highest first. docs/avr.md has the
 * curves. */
ECC_MUST_CHECK ecc_status ecc_study_x_ladder_secp160r1(uint8_t *result, size_t result_size,
                                                       const uint8_t *scalar, size_t scalar_size,
                                                       const uint8_t *x, size_t x_size);
ECC_MUST_CHECK ecc_status ecc_study_x_ladder_p168(uint8_t *result, size_t result_size,
                                                  const uint8_t *scalar, size_t scalar_size,
                                                  const uint8_t *x, size_t x_size);
ECC_MUST_CHECK ecc_status ecc_study_x_ladder_oef176(uint8_t *result, size_t result_size,
                                                    const uint8_t *scalar, size_t scalar_size,
                                                    const uint8_t *x, size_t x_size);
ECC_MUST_CHECK ecc_status ecc_study_x_ladder_gf167(uint8_t *result, size_t result_size,
                                                   const uint8_t *scalar, size_t scalar_size,
                                                   const uint8_t *x, size_t x_size);

/* Textbook EC-ElGamal. It is unauthenticated: anyone can turn a ciphertext into one for a related
 * message, and decryption will not notice. The message is a point of order n, and the ciphertext is
 * two uncompressed points, nonce * G and message + nonce * public_key. The nonce has the size and
 * range of a private key, and must be random and used once. */
ECC_MUST_CHECK ecc_status ecc_study_elgamal_encrypt_var(ecc_curve_id curve, uint8_t *ciphertext,
                                                        size_t ciphertext_size,
                                                        const uint8_t *public_key,
                                                        size_t public_key_size,
                                                        const uint8_t *message, size_t message_size,
                                                        const uint8_t *nonce, size_t nonce_size);
ECC_MUST_CHECK ecc_status ecc_study_elgamal_decrypt_var(
    ecc_curve_id curve, uint8_t *message, size_t message_size, const uint8_t *private_key,
    size_t private_key_size, const uint8_t *ciphertext, size_t ciphertext_size);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
