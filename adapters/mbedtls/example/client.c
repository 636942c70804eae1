/* A TLS client that authenticates itself and its server, sends a line and prints the answer. It
 * serves both adapters: with Mbed TLS 2.28 it speaks TLS 1.2, and with 3.6 also TLS 1.3.
 *
 * Standard input and output stand for the network, and it reports on standard error. credentials.h
 * defines the arrays authority, certificate and private_key, in DER. It has no clock, so it checks
 * no certificate's dates. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xcore/hwtimer.h>

#include "mbedtls/ctr_drbg.h"
#include "mbedtls/entropy.h"
#include "mbedtls/ssl.h"
#include "mbedtls/version.h"

#include "credentials.h"

#define SERVER_NAME "localhost"

#ifdef WITHOUT_ADAPTER
#include "ecc_hash.h"
#include "ecc_random.h"

int mbedtls_hardware_poll(void *data, unsigned char *output, size_t len, size_t *olen) {
    (void)data;
    *olen = len < 32 ? len : 32;
    return ecc_ring_entropy(output, *olen) == ECC_OK ? 0 : MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
}

#ifdef MBEDTLS_PLATFORM_ZEROIZE_ALT
void mbedtls_platform_zeroize(void *buf, size_t len) {
    ecc_wipe(buf, len);
}
#endif
#endif

#if MBEDTLS_VERSION_MAJOR > 2
#include "mbedtls/psa_util.h"
#define RANDOM mbedtls_psa_get_random, MBEDTLS_PSA_RANDOM_STATE
#define NO_PASSWORD NULL, 0, RANDOM

static int seed(void) {
    return psa_crypto_init();
}
#else
static mbedtls_entropy_context entropy;
static mbedtls_ctr_drbg_context generator;
#define RANDOM mbedtls_ctr_drbg_random, &generator
#define NO_PASSWORD NULL, 0

static int seed(void) {
    mbedtls_entropy_init(&entropy);
    mbedtls_ctr_drbg_init(&generator);
    return mbedtls_ctr_drbg_seed(&generator, mbedtls_entropy_func, &entropy, NULL, 0);
}
#endif

static int send_bytes(void *unused, const unsigned char *bytes, size_t size) {
    (void)unused;
    return (int)write(1, bytes, size);
}

static int receive_bytes(void *unused, unsigned char *bytes, size_t size) {
    (void)unused;
    return (int)read(0, bytes, size);
}

/* Returns a result that is not an error. */
static int require(int result, const char *step) {
    if (result < 0) {
        (void)fprintf(stderr, "%s failed: -0x%04x\n", step, (unsigned)-result);
        exit(1);
    }
    return result;
}

static mbedtls_x509_crt trusted, own;
static mbedtls_pk_context own_key;
static mbedtls_ssl_config settings;
static mbedtls_ssl_context tls;

static void set_up(void) {
    mbedtls_x509_crt_init(&trusted);
    mbedtls_x509_crt_init(&own);
    mbedtls_pk_init(&own_key);
    mbedtls_ssl_config_init(&settings);
    mbedtls_ssl_init(&tls);

    require(seed(), "seeding");
    require(mbedtls_x509_crt_parse_der(&trusted, authority, sizeof authority), "the authority");
    require(mbedtls_x509_crt_parse_der(&own, certificate, sizeof certificate), "the certificate");
    require(mbedtls_pk_parse_key(&own_key, private_key, sizeof private_key, NO_PASSWORD),
            "the key");
    require(mbedtls_ssl_config_defaults(&settings, MBEDTLS_SSL_IS_CLIENT,
                                        MBEDTLS_SSL_TRANSPORT_STREAM, MBEDTLS_SSL_PRESET_DEFAULT),
            "settings");
    mbedtls_ssl_conf_authmode(&settings, MBEDTLS_SSL_VERIFY_REQUIRED);
    mbedtls_ssl_conf_ca_chain(&settings, &trusted, NULL);
    mbedtls_ssl_conf_rng(&settings, RANDOM);
    require(mbedtls_ssl_conf_own_cert(&settings, &own, &own_key), "settings");
    require(mbedtls_ssl_setup(&tls, &settings), "settings");
    require(mbedtls_ssl_set_hostname(&tls, SERVER_NAME), "settings");
    mbedtls_ssl_set_bio(&tls, NULL, send_bytes, receive_bytes, NULL);
}

static void converse(void) {
    static const unsigned char greeting[] = "hello from an xcore\n";
    unsigned char answer[64];
    set_up();

    const uint32_t start = get_reference_time();
    require(mbedtls_ssl_handshake(&tls), "the handshake");
    const uint32_t ticks = get_reference_time() - start;
    (void)fprintf(stderr, "%s in %u ticks\n", mbedtls_ssl_get_ciphersuite(&tls), (unsigned)ticks);

    require(mbedtls_ssl_write(&tls, greeting, sizeof greeting - 1), "sending");
    int size = 0;
    do { /* a TLS 1.3 server first sends tickets, which are passed over */
        size = mbedtls_ssl_read(&tls, answer, sizeof answer);
    } while (size == MBEDTLS_ERR_SSL_WANT_READ);
    require(size, "receiving");
    (void)fprintf(stderr, "answer: %.*s", size, (const char *)answer);
    require(mbedtls_ssl_close_notify(&tls), "closing");
}

#ifdef ECC_MBEDTLS_CONF_SERVER

/* Here the adapter's calls go to a server, as they would under an RTOS. */
#include <xcore/parallel.h>

#include "ecc_par_server.h"

ecc_par_server ECC_MBEDTLS_CONF_SERVER;

DECLARE_JOB(serve, (void));
DECLARE_JOB(converse_and_stop, (void));

void serve(void) {
    require(-(int)ecc_par_server_run(&ECC_MBEDTLS_CONF_SERVER, ECC_PAR_CONF_MAX_CORES), "serving");
}

void converse_and_stop(void) {
    converse();
    require(-(int)ecc_par_server_stop(&ECC_MBEDTLS_CONF_SERVER), "stopping");
}

int main(void) {
    require(-(int)ecc_par_server_open(&ECC_MBEDTLS_CONF_SERVER), "opening the server");
    PAR_JOBS(PJOB(converse_and_stop, ()), PJOB(serve, ()));
    return 0;
}

#else

int main(void) {
    converse();
    return 0;
}

#endif
