/* Random bytes: a generator, and on xCORE a source to seed it. The conventions are those of ecc.h.
 */
#ifndef ECC_RANDOM_H
#define ECC_RANDOM_H

#include "ecc_types.h"

/* ecc_drbg_start() takes a seed of at least this size. */
#define ECC_DRBG_SEED_SIZE 48

/* On xCORE these are always built, as the Mbed TLS adapter adds them to any other source. */
#if ECC_CONF_RING_OSCILLATOR || defined(ECC_RING_FOR_ADAPTER_)
#define ECC_RING_CALL_ ECC_MUST_CHECK
#else
#define ECC_RING_CALL_ ECC_NOT_BUILT_("define ECC_CONF_RING_OSCILLATOR as 1 in ecc_conf.h")
#endif

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* HMAC_DRBG with SHA-256 (NIST SP 800-90A). The members are private, and secret: zero them when you
 * are done. Never copy one, as both would give the same bytes, and let one task at a time use it.
 * One that was never started, or has been overwritten, gives ECC_ERROR_STATE. */
typedef struct {
    uint8_t key[32], value[32];
    uint32_t requests, seal;
} ecc_drbg;

/* `seed` is the entropy input and then the nonce: at least 48 bytes, with 384 bits of entropy in
 * all, or 256 and a nonce that never repeats. `personal`, such as a serial number, may be empty. A
 * seed that is shorter, or all 00 or all FF, gives ECC_ERROR_ENTROPY. */
ECC_MUST_CHECK ecc_status ecc_drbg_start(ecc_drbg *drbg, const uint8_t *seed, size_t seed_size,
                                         const uint8_t *personal, size_t personal_size);

/* Mixes in at least 32 bytes of fresh entropy. If it fails, the generator is as it was. */
ECC_MUST_CHECK ecc_status ecc_drbg_reseed(ecc_drbg *drbg, const uint8_t *entropy,
                                          size_t entropy_size, const uint8_t *extra,
                                          size_t extra_size);

/* Up to 65,536 bytes. `extra` may be empty. If it overlaps the output, that gives
 * ECC_ERROR_OVERLAP. After 2^32 - 2 calls with no reseed, it gives ECC_ERROR_ENTROPY. */
ECC_MUST_CHECK ecc_status ecc_drbg_generate(ecc_drbg *drbg, uint8_t *output, size_t output_size,
                                            const uint8_t *extra, size_t extra_size);

/* Entropy from the tile's ring oscillator. It needs ECC_CONF_RING_OSCILLATOR.
 *
 * NOBODY HAS MEASURED THIS SOURCE ON SILICON. Its estimate of entropy is a cautious guess. Assess
 * your own boards with examples/ring_samples before you trust it, and mix in a secret of each
 * device's own if you have one. In a simulator it is not random at all.
 *
 * Each call runs the start-up, repetition and proportion tests of SP 800-90B, and conditions the
 * samples with SHA-256. If a test fails, it gives ECC_ERROR_NOISE and no bytes. By default it takes
 * 0.2 s, and 0.5 s for each 32 bytes, paused on a timer of its own.
 *
 * A tile has one such oscillator, so calls of this and of the next function take turns. A call
 * gives ECC_ERROR_BUSY if its turn has not come in 20 s, or if the tile has no timer free. */
ECC_RING_CALL_ ecc_status ecc_ring_entropy(uint8_t *output, size_t output_size);

/* The raw samples, a byte each and 5,000 a second, for assessment only: they are not tested. */
ECC_RING_CALL_ ecc_status ecc_ring_samples(uint8_t *samples, size_t count);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
