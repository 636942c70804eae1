/* Defaults for the settings that an application can make in its own ecc_conf.h.
 *
 * Curves: define as 1 any of ECC_CONF_SECP128R1, _SECP160R1, _P192, _P224, _P256, _P384, _P521,
 * _SECP256K1, _K163, _K233, _K283, _K409, _K571, _B163, _B233, _B283, _B409 and _B571, or
 * ECC_CONF_ALL_CURVES. With none of them, P-256 is built alone. */
#ifndef ECC_CONFIG_H
#define ECC_CONFIG_H

/* XMOS's build systems define the first macro when they find the file. */
#if defined(__ecc_conf_h_exists__)
#include "ecc_conf.h"
#elif defined(__has_include)
#if __has_include("ecc_conf.h")
#include "ecc_conf.h"
#endif
#endif

#include "generated/ecc_curves.h"

/* The curves of ecc_x25519.h and ecc_ed25519.h. They leave the choice above as it is. */
#ifndef ECC_CONF_X25519
#define ECC_CONF_X25519 0
#endif
#ifndef ECC_CONF_ED25519
#define ECC_CONF_ED25519 0
#endif
#if ECC_CONF_ED25519
#undef ECC_CONF_SHA512
#define ECC_CONF_SHA512 1
#endif

/* Hashes besides SHA-256, which is always there. */
#ifndef ECC_CONF_SHA1
#define ECC_CONF_SHA1 0
#endif
#ifndef ECC_CONF_SHA224
#define ECC_CONF_SHA224 0
#endif
#ifndef ECC_CONF_SHA384
#define ECC_CONF_SHA384 0
#endif
#ifndef ECC_CONF_SHA512
#define ECC_CONF_SHA512 0
#endif

/* Tables of 8 points each that speed up key generation and signing: 0, 1, 2, 4 or 8. With 0 the
 * library prefers fewer bytes elsewhere too. The default is 8 for one curve of up to 283 bits, and
 * otherwise or on the AVR 4. */
#ifndef ECC_CONF_COMB_BLOCKS
#if defined(__AVR__) || ECC_CURVES_BUILT_ > 1 || ECC_FIELD_BITS_ > 283
#define ECC_CONF_COMB_BLOCKS 4
#else
#define ECC_CONF_COMB_BLOCKS 8
#endif
#endif
#if ECC_CONF_COMB_BLOCKS < 0 || ECC_CONF_COMB_BLOCKS > 8 ||                                        \
    (ECC_CONF_COMB_BLOCKS & (ECC_CONF_COMB_BLOCKS - 1))
#error "ECC_CONF_COMB_BLOCKS must be 0, 1, 2, 4 or 8"
#endif

/* 1 does the arithmetic in C on xCORE and the Cortex-M3 too. Selections stay in assembly. */
#ifndef ECC_CONF_PORTABLE
#define ECC_CONF_PORTABLE 0
#endif

/* On a processor that lib_ecc has no port for, the build warns that its multiplies may leak timing
 * and that each call wipes 12 KB of stack or more. 1 says that you have checked both. */
#ifndef ECC_CONF_ACCEPT_UNKNOWN_CPU
#define ECC_CONF_ACCEPT_UNKNOWN_CPU 0
#endif

/* 1 lets you call the ring oscillator's functions in ecc_random.h, which are for xCORE. */
#ifndef ECC_CONF_RING_OSCILLATOR
#define ECC_CONF_RING_OSCILLATOR 0
#endif
/* Its estimate of entropy: so many samples are taken to hold one bit. Lower it only for a board
 * whose samples you have assessed. */
#ifndef ECC_CONF_RING_SAMPLES_PER_BIT
#define ECC_CONF_RING_SAMPLES_PER_BIT 8
#endif
#if ECC_CONF_RING_SAMPLES_PER_BIT < 1 || ECC_CONF_RING_SAMPLES_PER_BIT > 16 ||                     \
    (ECC_CONF_RING_SAMPLES_PER_BIT & (ECC_CONF_RING_SAMPLES_PER_BIT - 1))
#error "ECC_CONF_RING_SAMPLES_PER_BIT must be 1, 2, 4, 8 or 16"
#endif

/* 1 builds the functions of ecc_study.h and ecc_par_study.h. */
#ifndef ECC_CONF_STUDY
#define ECC_CONF_STUDY 0
#endif

#endif
