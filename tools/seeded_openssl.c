/* Preloaded into `openssl` by tools/tls.py, so that a measured handshake is the same every time.
 *
 * The client verifies signatures in variable time, so its cycles depend on every random byte of the
 * server's and on the dates in the certificates. This fixes both. Nothing secret may ever use it.
 */
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

/* OpenSSL's RAND_METHOD, which is declared here so that its headers need not be installed. */
typedef struct {
    int (*seed)(const void *, int);
    int (*bytes)(unsigned char *, int);
    void (*cleanup)(void);
    int (*add)(const void *, int, double);
    int (*pseudorandom_bytes)(unsigned char *, int);
    int (*status)(void);
} rand_method;

int RAND_set_rand_method(const rand_method *method);

static uint64_t state;

/* Knuth's 64-bit linear congruential generator, of which only the top byte is used. */
static int next_bytes(unsigned char *bytes, int count) {
    for (int i = 0; i < count; i++) {
        state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        bytes[i] = (unsigned char)(state >> 56);
    }
    return 1;
}

static int is_ready(void) {
    return 1;
}

__attribute__((constructor)) static void start(void) {
    static const rand_method method = {NULL, next_bytes, NULL, NULL, next_bytes, is_ready};
    const char *seed = getenv("XECC_OPENSSL_SEED");
    if (!seed || !RAND_set_rand_method(&method)) {
        abort();
    }
    state = strtoull(seed, NULL, 10);
}

time_t time(time_t *result) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    const time_t start_of_2026 = 1767225600;
    if (result) {
        *result = start_of_2026;
    }
    return start_of_2026;
}
