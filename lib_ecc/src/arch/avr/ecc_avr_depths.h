/* The words of stack that each kind of work takes at most, with its caller's frame, as avr-gcc 5.4
 * builds it with -Os. No linker tells the depth here, so a public function gives ECC_WIPE_AFTER an
 * estimate in these terms, and tests/avr/test_avr_secrets.py holds each to the truth. */
#ifndef ECC_AVR_DEPTHS_H
#define ECC_AVR_DEPTHS_H

#define ECC_LARGER(a, b) ((a) > (b) ? (a) : (b))
#define ECC_IF_SHA512(words) (ECC_CONF_SHA384 || ECC_CONF_SHA512 ? (words) : 0)

/* Hashing with no context on the stack, with a MAC's, and with that and a chain of its outputs. */
#define ECC_STACK_TO_HASH (52 + ECC_IF_SHA512(56))
#define ECC_STACK_TO_MAC (262 + ECC_IF_SHA512(100))
#define ECC_STACK_TO_CHAIN_MACS (342 + ECC_IF_SHA512(126))

#define ECC_STACK_TO_READ_A_SCALAR 44
#define ECC_STACK_TO_MULTIPLY                                                                      \
    (ECC_USES_KOBLITZ ? 100 * ECC_FE_WORDS - 84 : ECC_USES_PRIME ? 64 * ECC_FE_WORDS + 26 : 358)
#define ECC_STACK_TO_MULTIPLY_G                                                                    \
    (ECC_USES_COMB ? 24 * ECC_FE_WORDS + 42 + 82 * ECC_USES_BINARY : ECC_STACK_TO_MULTIPLY)
/* Either of them, one after the other, while a MAC's state and some scalars stay on the stack. */
#define ECC_STACK_TO_MAC_AND_MULTIPLY_G                                                            \
    ECC_LARGER(ECC_STACK_TO_MULTIPLY_G + 62 + ECC_IF_SHA512(24),                                   \
               8 * ECC_FE_WORDS + 236 + ECC_IF_SHA512(152))
#define ECC_STACK_FOR_X25519 348
#define ECC_STACK_FOR_ED25519 294
#define ECC_STACK_TO_SIGN_ED25519 440
#define ECC_STACK_TO_MULTIPLY_X(is_binary) ((is_binary) ? 292 : 210)

/* The 16 more are for the registers that an interrupt saves at the deepest moment. */
#define ECC_WIPE_AFTER(function, estimate) ecc_wipe_stack((estimate) + 16)

#endif
