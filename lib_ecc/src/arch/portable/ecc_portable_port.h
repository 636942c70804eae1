/* The port header of any processor without one of its own. It has none of the properties of
 * ecc_target.h, so everything is in C. ecc_arch_portable.c warns of what that risks. */
#ifndef ECC_PORTABLE_PORT_H
#define ECC_PORTABLE_PORT_H

#define ECC_UNKNOWN_CPU 1

/* No linker tells the depth here, so this is a generous guess: 12 KB for P-256. */
#define ECC_WIPE_AFTER(function, estimate)                                                         \
    ecc_wipe_stack(1024 + 256 * (ECC_USES_CURVE25519 && ECC_FE_WORDS < 8 ? 8 : ECC_FE_WORDS))

#endif
