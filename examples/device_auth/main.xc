/* Device authentication: a server task signs challenges on four cores with a key of this device's
 * own, while a 48 kHz task on the same tile keeps its deadlines.
 *
 * It makes that key on the chip, and prints a request for its certificate. A product would do that
 * once, and keep the key in OTP. Read what ecc_random.h says of the ring oscillator first.
 *
 * Standard input stands for the network, with challenges of 32 bytes. Each signature is printed as DER
 * in hexadecimal. */
#include <platform.h>
#include <stdio.h>
#include <unistd.h>

#include "ecc_par.h"
#include "ecc_random.h"
#include "request.h"

#define KEY_SIZE ECC_P256_PRIVATE_KEY_SIZE
#define SIGNATURE_SIZE ECC_P256_SIGNATURE_SIZE
#define CHALLENGE_SIZE 32

#define CORES 4
#define PERIOD (XS1_TIMER_HZ / 48000)
#define DEADLINE (PERIOD / 2)

/* Signed before each challenge, so that an answer is of no use as a signature on anything else. */
#define PURPOSE "device-auth:"
#define PURPOSE_SIZE (sizeof(PURPOSE) - 1)

static void print_hex(const uint8_t bytes[], size_t size) {
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    printf("\n");
}

static void require(int condition) {
    if (!condition) {
        _exit(1);
    }
}

static void make_key(uint8_t key[KEY_SIZE], uint8_t point[POINT_SIZE]) {
    ecc_drbg generator[1];
    uint8_t seed[ECC_DRBG_SEED_SIZE], entropy[ECC_P256_ENTROPY_SIZE];
    const uint8_t label[] = "identity key";
    if (ecc_ring_entropy(seed, sizeof(seed)) != ECC_OK) {
        printf("the ring oscillator has failed\n");
        _exit(1);
    }
    require(ecc_drbg_start(generator, seed, sizeof(seed), label, sizeof(label) - 1) == ECC_OK);
    require(ecc_drbg_generate(generator, entropy, sizeof(entropy), label, 0) == ECC_OK);
    require(ecc_par_generate_key(ECC_P256, key, KEY_SIZE, point, POINT_SIZE, entropy,
                                 sizeof(entropy), CORES) == ECC_OK);
}

static void ask_for_certificate(const uint8_t key[KEY_SIZE], const uint8_t point[POINT_SIZE]) {
    uint8_t request[REQUEST_ROOM], digest[DIGEST_SIZE], signature[SIGNATURE_SIZE], der[DER_ROOM];
    size_t der_size[1];
    require(begin_request(request, digest, point));
    require(ecc_par_sign(ECC_P256, signature, SIGNATURE_SIZE, key, KEY_SIZE, digest, DIGEST_SIZE,
                         ECC_SHA256, digest, 0, CORES) == ECC_OK);
    require(ecc_signature_to_der(ECC_P256, der, DER_ROOM, der_size, signature, SIGNATURE_SIZE) == ECC_OK);
    print_request(request, end_request(request, der, der_size[0]));
}

/* Only this task ever holds the key. */
static void signer(chanend c) {
    uint8_t key[KEY_SIZE], point[POINT_SIZE], message[PURPOSE_SIZE + CHALLENGE_SIZE] = PURPOSE;
    uint8_t digest[DIGEST_SIZE], signature[SIGNATURE_SIZE];
    unsigned word;
    make_key(key, point);
    ask_for_certificate(key, point);
    c <: 0;
    c :> word;
    while (word) {
        for (unsigned i = 0; i < CHALLENGE_SIZE; i++) {
            c :> word;
            message[PURPOSE_SIZE + i] = word;
        }
        require(ecc_hash(ECC_SHA256, digest, DIGEST_SIZE, message, sizeof(message)) == ECC_OK);
        require(ecc_par_sign(ECC_P256, signature, SIGNATURE_SIZE, key, KEY_SIZE, digest, DIGEST_SIZE,
                             ECC_SHA256, digest, 0, CORES) == ECC_OK);
        for (unsigned i = 0; i < SIGNATURE_SIZE; i++) {
            c <: (unsigned)signature[i];
        }
        c :> word;
    }
}

static void network(chanend c, volatile int * unsafe is_done) {
    uint8_t challenge[CHALLENGE_SIZE], signature[SIGNATURE_SIZE], der[DER_ROOM];
    size_t der_size[1];
    unsigned word;
    c :> word;
    while (read(0, challenge, CHALLENGE_SIZE) == CHALLENGE_SIZE) {
        c <: 1;
        for (unsigned i = 0; i < CHALLENGE_SIZE; i++) {
            c <: (unsigned)challenge[i];
        }
        for (unsigned i = 0; i < SIGNATURE_SIZE; i++) {
            c :> word;
            signature[i] = word;
        }
        require(ecc_signature_to_der(ECC_P256, der, DER_ROOM, der_size, signature, SIGNATURE_SIZE) == ECC_OK);
        print_hex(der, der_size[0]);
    }
    c <: 0;
    unsafe {
        *is_done = 1;
    }
}

static void periodic(volatile int * unsafe is_done) {
    timer t;
    unsigned due, now, periods = 0, missed = 0;
    volatile unsigned sample = 0;
    t :> due;
    unsafe {
        while (!*is_done) {
            due += PERIOD;
            t when timerafter(due) :> void;
            for (unsigned tap = 0; tap < 64; tap++) { /* stands for an audio filter */
                sample = sample * 33 + tap;
            }
            t :> now;
            periods++;
            missed += now - due > DEADLINE;
        }
    }
    printf("%u of %u deadlines missed\n", missed, periods);
}

int main(void) {
    chan c;
    int done = 0;
    unsafe {
        volatile int * unsafe is_done = &done;
        par {
            signer(c);
            network(c, is_done);
            periodic(is_done);
        }
    }
    return 0;
}
