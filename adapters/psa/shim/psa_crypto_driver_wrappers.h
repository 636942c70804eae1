/* Puts the driver in front of six of Mbed TLS's wrappers, and changes no file of Mbed TLS.
 *
 * The build copies psa_crypto.c, unchanged, to a folder beside this file. It then finds this in
 * place of its own header of the same name, which this goes on to read. */
#pragma GCC system_header /* since #include_next is an extension */
#include_next <psa_crypto_driver_wrappers.h>

#include "ecc_psa.h"

/* A macro's own name is not expanded inside it, so each of these falls to the real wrapper. */
#define ECC_PSA_FIRST(name, attributes, ...)                                                       \
    ecc_psa_takes(attributes) ? ecc_psa_##name(attributes, __VA_ARGS__)

#define psa_driver_wrapper_import_key(...)                                                         \
    (ECC_PSA_FIRST(import_key, __VA_ARGS__) : psa_driver_wrapper_import_key(__VA_ARGS__))
#define psa_driver_wrapper_export_public_key(...)                                                  \
    (ECC_PSA_FIRST(export_public_key,                                                              \
                   __VA_ARGS__) : psa_driver_wrapper_export_public_key(__VA_ARGS__))
#define psa_driver_wrapper_sign_hash(...)                                                          \
    (ECC_PSA_FIRST(sign_hash, __VA_ARGS__) : psa_driver_wrapper_sign_hash(__VA_ARGS__))
#define psa_driver_wrapper_verify_hash(...)                                                        \
    (ECC_PSA_FIRST(verify_hash, __VA_ARGS__) : psa_driver_wrapper_verify_hash(__VA_ARGS__))
#define psa_driver_wrapper_key_agreement(...)                                                      \
    (ECC_PSA_FIRST(key_agreement, __VA_ARGS__) : psa_driver_wrapper_key_agreement(__VA_ARGS__))

/* No elliptic curve has custom parameters, and the core has refused any by now. */
#define psa_driver_wrapper_generate_key(attributes, custom, data, size, ...)                       \
    (ECC_PSA_FIRST(generate_key, attributes, __VA_ARGS__) : psa_driver_wrapper_generate_key(       \
        attributes, custom, data, size, __VA_ARGS__))
