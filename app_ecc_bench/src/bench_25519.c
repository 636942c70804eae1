/* Whole calls of X25519 and Ed25519. The input is a private key or a seed, another's public key, a
 * message of 32 bytes, and that other's signature of it. */
#include "bench.h"
#include "ecc_par_25519.h"

enum { BYTES = 32, PEER = BYTES, MESSAGE = 2 * BYTES, SIGNATURE = 3 * BYTES };

#if ECC_CONF_X25519

#define X25519(name, function, ...)                                                                \
    void bench_##name(const bench_case *c) {                                                       \
        uint8_t result[BYTES];                                                                     \
        ecc_status status;                                                                         \
        BENCH_TIMED(status = function(result, BYTES, c->input, __VA_ARGS__));                      \
        bench_report(c, status, result, BYTES);                                                    \
    }

X25519(x25519_keygen, ecc_x25519_public_key, BYTES)
X25519(par_x25519_keygen, ecc_par_x25519_public_key, BYTES, c->cores)
X25519(x25519_ecdh, ecc_x25519, BYTES, c->input + PEER, BYTES)
X25519(par_x25519_ecdh, ecc_par_x25519, BYTES, c->input + PEER, BYTES, c->cores)

#endif

#if ECC_CONF_ED25519

/* Signing is timed with its key already loaded, which is what keygen times. A verifier's result is
 * two verdicts: on the signature, and, untimed, on it with another message. LAST(size) ends the
 * arguments. */
#define ED25519(prefix, LAST)                                                                      \
    void bench_##prefix##_keygen(const bench_case *c) {                                            \
        ecc_ed25519_key key;                                                                       \
        uint8_t result[BYTES];                                                                     \
        ecc_status status;                                                                         \
        BENCH_TIMED(status = ecc_##prefix##_load_key(&key, result, BYTES, c->input, LAST(BYTES))); \
        bench_report(c, status, result, BYTES);                                                    \
    }                                                                                              \
    void bench_##prefix##_sign(const bench_case *c) {                                              \
        ecc_ed25519_key key;                                                                       \
        uint8_t result[2 * BYTES];                                                                 \
        const ecc_status loaded =                                                                  \
            ecc_##prefix##_load_key(&key, result, BYTES, c->input, LAST(BYTES));                   \
        ecc_status status;                                                                         \
        BENCH_TIMED(status = ecc_##prefix##_sign(result, sizeof result, &key, c->input + MESSAGE,  \
                                                 LAST(BYTES)));                                    \
        bench_report(c, loaded == ECC_OK ? status : loaded, result, sizeof result);                \
    }                                                                                              \
    void bench_##prefix##_verify(const bench_case *c) {                                            \
        const uint8_t *key = c->input + PEER, *signature = c->input + SIGNATURE;                   \
        const size_t size = (size_t)2 * BYTES;                                                     \
        uint8_t verdicts[2];                                                                       \
        BENCH_TIMED(verdicts[0] = (uint8_t)ecc_##prefix##_verify(key, BYTES, c->input + MESSAGE,   \
                                                                 BYTES, signature, LAST(size)));   \
        verdicts[1] =                                                                              \
            (uint8_t)ecc_##prefix##_verify(key, BYTES, c->input, BYTES, signature, LAST(size));    \
        bench_report(c, ECC_OK, verdicts, sizeof verdicts);                                        \
    }

#define ALONE(size) size
#define WITH_CORES(size) size, c->cores

ED25519(ed25519, ALONE)
ED25519(par_ed25519, WITH_CORES)

#endif
