/* Keeps files that were compiled with different settings from being linked together.
 *
 * The libraries' private structures and tables depend on the settings, so such a mixture would
 * corrupt memory. ECC_BUILT_WITH is a name that spells them out, such as ecc_built_with_p256_comb8.
 * lib_ecc defines it once, and every C file of both libraries refers to it. A file with other
 * settings then names a symbol that is missing, or one that brings in a second ecc_built_once.
 *
 * An application's own files need no such check, since no public structure depends on a setting. */
#ifndef ECC_SETTINGS_H
#define ECC_SETTINGS_H

#include "ecc_target.h"

#if ECC_CONF_X25519
#define ECC_X25519_PART _x25519
#else
#define ECC_X25519_PART
#endif
#if ECC_CONF_ED25519
#define ECC_ED25519_PART _ed25519
#else
#define ECC_ED25519_PART
#endif
#if ECC_CONF_SHA384 || ECC_CONF_SHA512
#define ECC_LONG_HASH_PART _longhash
#else
#define ECC_LONG_HASH_PART
#endif
#if ECC_CONF_PORTABLE
#define ECC_PORTABLE_PART _portable
#else
#define ECC_PORTABLE_PART
#endif
#if ECC_CONF_COMB_BLOCKS == 8
#define ECC_COMB_PART _comb8
#elif ECC_CONF_COMB_BLOCKS == 4
#define ECC_COMB_PART _comb4
#elif ECC_CONF_COMB_BLOCKS == 2
#define ECC_COMB_PART _comb2
#elif ECC_CONF_COMB_BLOCKS == 1
#define ECC_COMB_PART _comb1
#else
#define ECC_COMB_PART _comb0
#endif

#define ECC_BUILT_WITH                                                                             \
    ECC_PASTE_(ECC_PASTE_(ECC_WITH_CURVES_(ecc_built_with),                                        \
                          ECC_PASTE_(ECC_X25519_PART, ECC_ED25519_PART)),                          \
               ECC_PASTE_(ECC_LONG_HASH_PART, ECC_PASTE_(ECC_PORTABLE_PART, ECC_COMB_PART)))

extern const char ECC_ROM ECC_BUILT_WITH;

/* A linker that drops unused data drops this too, but only after it has searched its archives. */
static const char *const ECC_ROM ecc_needs_these_settings __attribute__((used)) = &ECC_BUILT_WITH;

/* A reference that no linker drops, for the way in to lib_ecc_par. It takes no instruction but the
 * one that loads the address. */
static inline void ecc_require_same_settings(void) {
    __asm__ volatile("" : : "r"(&ECC_BUILT_WITH));
}

#endif
