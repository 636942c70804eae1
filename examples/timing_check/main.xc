/* Compares the timer ticks of each call across secrets, on every enabled curve, on 1 and 4 cores.
 *
 * `xecc audit` speaks only for the open toolchain's machine code. This needs no simulator, so it
 * also serves a build by another compiler, on a board. It exits with 1 if a time differs. */
#include <platform.h>
#include <stdio.h>
#include <string.h>

#include "ecc_par.h"

#define SECRETS 6
#define TOLERANCE 1 /* a call can start anywhere within a tick */

/* RFC 6979 draws again when a nonce is out of range, which on some curves is every second time.
 * That says nothing about the key, so signing counts by its fastest over several digests. */
#define DIGESTS 12

enum { KEYGEN, ECDH, SIGN, CALLS };

/* The keys 2 and 3, and then patterns of many ones, many zeros and neither. */
static void choose_entropy(uint8_t entropy[ECC_LARGEST_ENTROPY_SIZE], size_t size, unsigned secret) {
    for (size_t i = 0; i < size; i++) {
        entropy[i] = secret < 2 ? 0 : secret == 2 ? 0xff : secret == 3 ? 0x11 : i * i * secret + 7;
    }
    entropy[size - 1] ^= secret == 1 ? 2 : 1; /* all 00 or all FF would be refused */
}

static int time_calls(unsigned ticks[CALLS], ecc_curve_id curve, unsigned cores, unsigned secret,
                      uint8_t peer[ECC_LARGEST_PUBLIC_KEY_SIZE]) {
    const size_t scalar = ecc_size(curve, ECC_SIZE_PRIVATE_KEY);
    const size_t point = ecc_size(curve, ECC_SIZE_PUBLIC_KEY);
    uint8_t entropy[ECC_LARGEST_ENTROPY_SIZE], key[ECC_LARGEST_PRIVATE_KEY_SIZE];
    uint8_t result[ECC_LARGEST_PUBLIC_KEY_SIZE], digest[ECC_SHA256_DIGEST_SIZE];
    unsigned start, end;
    timer t;
    int failed = 0;
    choose_entropy(entropy, scalar + 8, secret);

    t :> start;
    failed |= ecc_par_generate_key(curve, key, scalar, result, point, entropy, scalar + 8, cores);
    t :> end;
    ticks[KEYGEN] = end - start;
    if (secret == 0) {
        memcpy(peer, result, point);
    }

    t :> start;
    failed |= ecc_par_ecdh(curve, result, point / 2, key, scalar, peer, point, cores);
    t :> end;
    ticks[ECDH] = end - start;

    ticks[SIGN] = ~0U;
    for (unsigned i = 0; i < DIGESTS; i++) {
        memset(digest, i + 1, sizeof(digest));
        t :> start;
        failed |= ecc_par_sign(curve, result, 2 * scalar, key, scalar, digest, sizeof(digest),
                               ECC_SHA256, digest, 0, cores);
        t :> end;
        ticks[SIGN] = end - start < ticks[SIGN] ? end - start : ticks[SIGN];
    }
    return failed;
}

static int check(ecc_curve_id curve, unsigned cores) {
    const char names[CALLS][7] = {"keygen", "ecdh", "sign"};
    unsigned ticks[CALLS], least[CALLS] = {~0U, ~0U, ~0U}, most[CALLS] = {0, 0, 0};
    uint8_t peer[ECC_LARGEST_PUBLIC_KEY_SIZE];
    int failed = 0;
    for (unsigned secret = 0; secret < SECRETS; secret++) {
        failed |= time_calls(ticks, curve, cores, secret, peer);
        for (unsigned call = 0; call < CALLS; call++) {
            least[call] = ticks[call] < least[call] ? ticks[call] : least[call];
            most[call] = ticks[call] > most[call] ? ticks[call] : most[call];
        }
    }
    for (unsigned call = 0; call < CALLS; call++) {
        const int varies = most[call] - least[call] > TOLERANCE;
        printf("curve %d, cores %u, %s: %u to %u ticks", curve, cores, names[call], least[call], most[call]);
        printf(varies ? " VARIES\n" : "\n");
        failed |= varies;
    }
    return failed != 0;
}

int main(void) {
    int failed = 0;
    for (int curve = 1; curve <= ECC_LAST_CURVE; curve++) {
        if (ecc_size((ecc_curve_id)curve, ECC_SIZE_PRIVATE_KEY)) {
            failed |= check((ecc_curve_id)curve, 1);
            failed |= check((ecc_curve_id)curve, 4);
        }
    }
    printf(failed ? "FAILED\n" : "constant\n");
    return failed;
}
