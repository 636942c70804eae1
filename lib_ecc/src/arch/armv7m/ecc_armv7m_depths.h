/* The words of stack that each kind of work takes at most, with its caller's frame. They were
 * measured with clang 16 and gcc 12, at -Os and -O2. ecc_avr_depths.h says what each term is for,
 * and tests/armv7m/test_m3_secrets.py holds each to the truth. */
#ifndef ECC_ARMV7M_DEPTHS_H
#define ECC_ARMV7M_DEPTHS_H

#define ECC_LARGER(a, b) ((a) > (b) ? (a) : (b))
#define ECC_IF_SHA512(words) (ECC_CONF_SHA384 || ECC_CONF_SHA512 ? (words) : 0)

#define ECC_STACK_TO_HASH (54 + ECC_IF_SHA512(60))
#define ECC_STACK_TO_MAC (268 + ECC_IF_SHA512(100))
#define ECC_STACK_TO_CHAIN_MACS (356 + ECC_IF_SHA512(126))

#define ECC_STACK_TO_READ_A_SCALAR (3 * ECC_FE_WORDS + 32)
#define ECC_STACK_TO_MULTIPLY                                                                      \
    (ECC_USES_KOBLITZ ? 82 * ECC_FE_WORDS + 162                                                    \
     : ECC_USES_PRIME ? 64 * ECC_FE_WORDS + 112                                                    \
                      : 44 * ECC_FE_WORDS + 170)
/* A binary field's product has a table on the stack. */
#define ECC_STACK_TO_MULTIPLY_G                                                                    \
    (ECC_USES_COMB ? 30 * ECC_FE_WORDS + 120 + 60 * ECC_USES_BINARY : ECC_STACK_TO_MULTIPLY + 8)
#define ECC_STACK_TO_MAC_AND_MULTIPLY_G                                                            \
    ECC_LARGER(ECC_STACK_TO_MULTIPLY_G + 3 * ECC_FE_WORDS + 50 + ECC_IF_SHA512(32),                \
               8 * ECC_FE_WORDS + 220 + ECC_IF_SHA512(160))
#define ECC_STACK_FOR_X25519 388
#define ECC_STACK_FOR_ED25519 382
#define ECC_STACK_TO_SIGN_ED25519 488
#define ECC_STACK_TO_MULTIPLY_X(is_binary) (8 * ECC_FE_WORDS + 240)

/* The 24 more are for what an interrupt saves at the deepest moment, and for other versions. */
#ifdef __OPTIMIZE__
#define ECC_WIPE_AFTER(function, estimate) ecc_wipe_stack((estimate) + 24)
#else /* frames are then far larger */
#define ECC_WIPE_AFTER(function, estimate) ecc_wipe_stack(2 * (estimate) + 200)
#endif

#endif
