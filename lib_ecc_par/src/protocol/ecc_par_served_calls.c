/* The callers' side of a server. Each call only packs its arguments for ecc_par_server.c. One that
 * is not served is not defined, so a program that makes it does not link. */
#include "ecc_par_request.h"

#if ECC_PAR_SERVES(GENERATE_KEY)
ecc_status ecc_served_generate_key(ecc_curve_id curve, uint8_t *private_key,
                                   size_t private_key_size, uint8_t *public_key,
                                   size_t public_key_size, const uint8_t *entropy,
                                   size_t entropy_size, ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_GENERATE_KEY,
                                              .curve = curve,
                                              .outputs = {{private_key, private_key_size},
                                                          {public_key, public_key_size}},
                                              .inputs = {{entropy, entropy_size}}});
}
#endif

#if ECC_PAR_SERVES(PUBLIC_KEY)
ecc_status ecc_served_public_key(ecc_curve_id curve, uint8_t *public_key, size_t public_key_size,
                                 const uint8_t *private_key, size_t private_key_size,
                                 ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_PUBLIC_KEY,
                                              .curve = curve,
                                              .outputs = {{public_key, public_key_size}},
                                              .inputs = {{private_key, private_key_size}}});
}
#endif

#if ECC_PAR_SERVES(ECDH)
ecc_status ecc_served_ecdh(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                           const uint8_t *private_key, size_t private_key_size, const uint8_t *peer,
                           size_t peer_size, ecc_par_server *by) {
    return ecc_par_ask(
        by, &(ecc_par_request){.call = ECC_SERVE_ECDH,
                               .curve = curve,
                               .outputs = {{secret, secret_size}},
                               .inputs = {{private_key, private_key_size}, {peer, peer_size}}});
}
#endif

#if ECC_PAR_SERVES(ECDH_COFACTOR)
ecc_status ecc_served_ecdh_cofactor(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                                    const uint8_t *private_key, size_t private_key_size,
                                    const uint8_t *peer, size_t peer_size, ecc_par_server *by) {
    return ecc_par_ask(
        by, &(ecc_par_request){.call = ECC_SERVE_ECDH_COFACTOR,
                               .curve = curve,
                               .outputs = {{secret, secret_size}},
                               .inputs = {{private_key, private_key_size}, {peer, peer_size}}});
}
#endif

#if ECC_PAR_SERVES(SCALAR_MUL)
ecc_status ecc_served_scalar_mul(ecc_curve_id curve, uint8_t *result, size_t result_size,
                                 const uint8_t *scalar, size_t scalar_size, const uint8_t *point,
                                 size_t point_size, ecc_par_server *by) {
    return ecc_par_ask(by,
                       &(ecc_par_request){.call = ECC_SERVE_SCALAR_MUL,
                                          .curve = curve,
                                          .outputs = {{result, result_size}},
                                          .inputs = {{scalar, scalar_size}, {point, point_size}}});
}
#endif

#if ECC_PAR_SERVES(SIGN)
ecc_status ecc_served_sign(ecc_curve_id curve, uint8_t *signature, size_t signature_size,
                           const uint8_t *private_key, size_t private_key_size,
                           const uint8_t *digest, size_t digest_size, ecc_hash_id hash,
                           const uint8_t *extra, size_t extra_size, ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_SIGN,
                                              .curve = curve,
                                              .hash = hash,
                                              .outputs = {{signature, signature_size}},
                                              .inputs = {{private_key, private_key_size},
                                                         {digest, digest_size},
                                                         {extra, extra_size}}});
}
#endif

#if ECC_PAR_SERVES(VERIFY)
ecc_status ecc_served_verify(ecc_curve_id curve, const uint8_t *public_key, size_t public_key_size,
                             const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                             size_t signature_size, ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_VERIFY,
                                              .curve = curve,
                                              .inputs = {{public_key, public_key_size},
                                                         {digest, digest_size},
                                                         {signature, signature_size}}});
}
#endif

#if ECC_PAR_SERVES(VERIFY_PREPARED)
ecc_status ecc_served_verify_prepared(ecc_curve_id curve, const uint8_t *prepared,
                                      size_t prepared_size, const uint8_t *digest,
                                      size_t digest_size, const uint8_t *signature,
                                      size_t signature_size, ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_VERIFY_PREPARED,
                                              .curve = curve,
                                              .inputs = {{prepared, prepared_size},
                                                         {digest, digest_size},
                                                         {signature, signature_size}}});
}
#endif

#if ECC_PAR_SERVES(HASH_UPDATE)
ecc_status ecc_served_hash_update(ecc_hash_context *context, const uint8_t *data, size_t data_size,
                                  ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_HASH_UPDATE,
                                              .outputs = {{context, sizeof *context}},
                                              .inputs = {{data, data_size}}});
}
#endif

#if ECC_PAR_SERVES(X25519_PUBLIC_KEY)
ecc_status ecc_served_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                        const uint8_t *private_key, size_t private_key_size,
                                        ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_X25519_PUBLIC_KEY,
                                              .outputs = {{public_key, public_key_size}},
                                              .inputs = {{private_key, private_key_size}}});
}
#endif

#if ECC_PAR_SERVES(X25519)
ecc_status ecc_served_x25519(uint8_t *secret, size_t secret_size, const uint8_t *private_key,
                             size_t private_key_size, const uint8_t *peer, size_t peer_size,
                             ecc_par_server *by) {
    return ecc_par_ask(
        by, &(ecc_par_request){.call = ECC_SERVE_X25519,
                               .outputs = {{secret, secret_size}},
                               .inputs = {{private_key, private_key_size}, {peer, peer_size}}});
}
#endif

#if ECC_PAR_SERVES(ED25519_LOAD_KEY)
ecc_status ecc_served_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                       size_t public_key_size, const uint8_t *seed,
                                       size_t seed_size, ecc_par_server *by) {
    return ecc_par_ask(
        by, &(ecc_par_request){.call = ECC_SERVE_ED25519_LOAD_KEY,
                               .outputs = {{key, sizeof *key}, {public_key, public_key_size}},
                               .inputs = {{seed, seed_size}}});
}
#endif

#if ECC_PAR_SERVES(ED25519_SIGN)
ecc_status ecc_served_ed25519_sign(uint8_t *signature, size_t signature_size,
                                   const ecc_ed25519_key *key, const uint8_t *message,
                                   size_t message_size, ecc_par_server *by) {
    return ecc_par_ask(by,
                       &(ecc_par_request){.call = ECC_SERVE_ED25519_SIGN,
                                          .outputs = {{signature, signature_size}},
                                          .inputs = {{key, sizeof *key}, {message, message_size}}});
}
#endif

#if ECC_PAR_SERVES(ED25519_VERIFY)
ecc_status ecc_served_ed25519_verify(const uint8_t *public_key, size_t public_key_size,
                                     const uint8_t *message, size_t message_size,
                                     const uint8_t *signature, size_t signature_size,
                                     ecc_par_server *by) {
    return ecc_par_ask(by, &(ecc_par_request){.call = ECC_SERVE_ED25519_VERIFY,
                                              .inputs = {{public_key, public_key_size},
                                                         {message, message_size},
                                                         {signature, signature_size}}});
}
#endif
