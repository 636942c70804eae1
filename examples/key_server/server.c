/* Tile 1. It makes its key once, and then answers requests. Nothing that it sends holds the key. */
#include <unistd.h>
#include <xcore/channel.h>

#include "ecc_par.h"
#include "key_server.h"

enum { CORES = ECC_PAR_CONF_MAX_CORES, PRIVATE_KEY_SIZE = ECC_P256_PRIVATE_KEY_SIZE };

/* A product takes its entropy from a source on this tile, or its key from this tile's OTP. */
static ecc_status make_key(uint8_t *private_key, uint8_t *public_key) {
    uint8_t entropy[ECC_P256_ENTROPY_SIZE];
    const ssize_t size = read(0, entropy, sizeof entropy);
    const ecc_status status =
        ecc_par_generate_key(ECC_P256, private_key, PRIVATE_KEY_SIZE, public_key, PUBLIC_KEY_SIZE,
                             entropy, size > 0 ? (size_t)size : 0, CORES);
    ecc_wipe(entropy, sizeof entropy);
    return status;
}

void key_server(chanend caller) {
    uint8_t private_key[PRIVATE_KEY_SIZE], public_key[PUBLIC_KEY_SIZE];
    uint8_t digest[DIGEST_SIZE], signature[SIGNATURE_SIZE];
    const ecc_status key_status = make_key(private_key, public_key);
    for (;;) {
        const uint32_t request = chan_in_word(caller);
        if (request == REQUEST_PUBLIC_KEY) {
            chan_out_word(caller, key_status);
            chan_out_buf_byte(caller, public_key, sizeof public_key);
        } else if (request == REQUEST_SIGNATURE) {
            chan_in_buf_byte(caller, digest, sizeof digest);
            chan_out_word(caller, ecc_par_sign(ECC_P256, signature, sizeof signature, private_key,
                                               sizeof private_key, digest, sizeof digest,
                                               ECC_SHA256, NULL, 0, CORES));
            chan_out_buf_byte(caller, signature, sizeof signature);
        } else {
            break;
        }
    }
    ecc_wipe(private_key, sizeof private_key);
}
