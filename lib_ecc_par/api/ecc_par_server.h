/* A server: one task that runs parallel calls for the other tasks on its tile.
 *
 * A `par` belongs to the core that started it, so a task under a scheduler cannot make a parallel
 * call itself. It asks a server, which you start outside the scheduler. A server also keeps several
 * tasks from racing for the same cores, and holds the only large stack. docs/server.md has more.
 *
 * ECC_PAR_CONF_SERVED_CALLS in ecc_conf.h says which calls it serves. No others are linked:
 *
 *     #define ECC_PAR_CONF_SERVED_CALLS (ECC_SERVE_SIGN | ECC_SERVE_VERIFY) */
#ifndef ECC_PAR_SERVER_H
#define ECC_PAR_SERVER_H

#include "ecc_par.h"
#include "ecc_par_25519.h"

#define ECC_SERVE_GENERATE_KEY 0x0001
#define ECC_SERVE_PUBLIC_KEY 0x0002
#define ECC_SERVE_ECDH 0x0004
#define ECC_SERVE_ECDH_COFACTOR 0x0008
#define ECC_SERVE_SCALAR_MUL 0x0010
#define ECC_SERVE_SIGN 0x0020
#define ECC_SERVE_VERIFY 0x0040
#define ECC_SERVE_VERIFY_PREPARED 0x0080
#define ECC_SERVE_HASH_UPDATE 0x0100
#define ECC_SERVE_X25519_PUBLIC_KEY 0x0200
#define ECC_SERVE_X25519 0x0400
#define ECC_SERVE_ED25519_LOAD_KEY 0x0800
#define ECC_SERVE_ED25519_SIGN 0x1000
#define ECC_SERVE_ED25519_VERIFY 0x2000

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* Only `answers` is public. It is the channel end on which an END token tells the caller that its
 * call is done, for a wait of your own. Never copy or move an open server. */
typedef struct {
    uintptr_t answers, requests, lock;
    void *request;
    uint32_t in_use;
} ecc_par_server;

/* Claims a lock and two channel ends, or gives ECC_ERROR_BUSY. Call it before any task uses the
 * server. */
ECC_MUST_CHECK ecc_status ecc_par_server_open(ecc_par_server *s);

/* Is the server's task. It runs each call on up to `cores` cores, its own included, and pauses
 * between calls. It returns ECC_OK when it is stopped, or ECC_ERROR_STATE if it is not open. */
ECC_MUST_CHECK ecc_status ecc_par_server_run(ecc_par_server *s, unsigned cores);

/* Takes its turn like a call, and makes that task return. Later calls give ECC_ERROR_STATE. */
ECC_MUST_CHECK ecc_status ecc_par_server_stop(ecc_par_server *s);

/* Gives the resources back. In: the task has returned or never ran, and no call is under way. */
void ecc_par_server_close(ecc_par_server *s);

/* Each of these takes the arguments of its namesake in ecc_par.h or ecc_par_25519.h, with a server
 * in place of `cores`. Any number of tasks may call at once, and each pauses until its call is
 * done. Its buffers must last until then, so never delete a task that is in one. */
ECC_MUST_CHECK ecc_status ecc_served_generate_key(ecc_curve_id curve, uint8_t *private_key,
                                                  size_t private_key_size, uint8_t *public_key,
                                                  size_t public_key_size, const uint8_t *entropy,
                                                  size_t entropy_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_public_key(ecc_curve_id curve, uint8_t *public_key,
                                                size_t public_key_size, const uint8_t *private_key,
                                                size_t private_key_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_ecdh(ecc_curve_id curve, uint8_t *secret, size_t secret_size,
                                          const uint8_t *private_key, size_t private_key_size,
                                          const uint8_t *peer, size_t peer_size,
                                          ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_ecdh_cofactor(ecc_curve_id curve, uint8_t *secret,
                                                   size_t secret_size, const uint8_t *private_key,
                                                   size_t private_key_size, const uint8_t *peer,
                                                   size_t peer_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_scalar_mul(ecc_curve_id curve, uint8_t *result,
                                                size_t result_size, const uint8_t *scalar,
                                                size_t scalar_size, const uint8_t *point,
                                                size_t point_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_sign(ecc_curve_id curve, uint8_t *signature,
                                          size_t signature_size, const uint8_t *private_key,
                                          size_t private_key_size, const uint8_t *digest,
                                          size_t digest_size, ecc_hash_id hash,
                                          const uint8_t *extra, size_t extra_size,
                                          ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_verify(ecc_curve_id curve, const uint8_t *public_key,
                                            size_t public_key_size, const uint8_t *digest,
                                            size_t digest_size, const uint8_t *signature,
                                            size_t signature_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_verify_prepared(ecc_curve_id curve, const uint8_t *prepared,
                                                     size_t prepared_size, const uint8_t *digest,
                                                     size_t digest_size, const uint8_t *signature,
                                                     size_t signature_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_hash_update(ecc_hash_context *context, const uint8_t *data,
                                                 size_t data_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_x25519_public_key(uint8_t *public_key, size_t public_key_size,
                                                       const uint8_t *private_key,
                                                       size_t private_key_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_x25519(uint8_t *secret, size_t secret_size,
                                            const uint8_t *private_key, size_t private_key_size,
                                            const uint8_t *peer, size_t peer_size,
                                            ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_ed25519_load_key(ecc_ed25519_key *key, uint8_t *public_key,
                                                      size_t public_key_size, const uint8_t *seed,
                                                      size_t seed_size, ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_ed25519_sign(uint8_t *signature, size_t signature_size,
                                                  const ecc_ed25519_key *key,
                                                  const uint8_t *message, size_t message_size,
                                                  ecc_par_server *by);
ECC_MUST_CHECK ecc_status ecc_served_ed25519_verify(const uint8_t *public_key,
                                                    size_t public_key_size, const uint8_t *message,
                                                    size_t message_size, const uint8_t *signature,
                                                    size_t signature_size, ecc_par_server *by);

/* With ECC_PAR_CONF_SERVER_HOOKS as 1, you define these three, so that a task can sleep under a
 * scheduler. The first two keep callers apart. The third returns once it, or an interrupt handler,
 * has taken one END token from s->answers. */
void ecc_par_server_lock(ecc_par_server *s);
void ecc_par_server_unlock(ecc_par_server *s);
void ecc_par_server_wait(ecc_par_server *s);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
