/* What both adapters share: the way to the libraries' calls, and to the ring oscillator. */
#ifndef ECC_MBEDTLS_CALLS_H
#define ECC_MBEDTLS_CALLS_H

#define ECC_RING_FOR_ADAPTER_
#include "ecc.h"
#include "ecc_random.h"
#include "ecc_x25519.h"

/* With more than 1, link lib_ecc_par. A call then uses as many of those cores as are free. */
#ifndef ECC_MBEDTLS_CONF_CORES
#define ECC_MBEDTLS_CONF_CORES 1
#endif

/* ON_CORES(name, ...) makes the call ecc_name() in the way that ecc_conf.h asks for.
 * ECC_MBEDTLS_CONF_SERVER is the name of your own ecc_par_server, which then makes them all. */
#if defined(ECC_MBEDTLS_CONF_SERVER)
#include "ecc_par_server.h"
extern ecc_par_server ECC_MBEDTLS_CONF_SERVER;
#define ON_CORES(name, ...) ecc_served_##name(__VA_ARGS__, &ECC_MBEDTLS_CONF_SERVER)
#elif ECC_MBEDTLS_CONF_CORES > 1
#include "ecc_par.h"
#include "ecc_par_25519.h"
#if ECC_MBEDTLS_CONF_CORES > ECC_PAR_CONF_MAX_CORES
#error "ECC_MBEDTLS_CONF_CORES is more than ECC_PAR_CONF_MAX_CORES"
#endif
#define ON_CORES(name, ...) ecc_par_##name(__VA_ARGS__, ECC_MBEDTLS_CONF_CORES)
#else
#define ON_CORES(name, ...) ecc_##name(__VA_ARGS__)
#endif

/* Fills the start of `output` from the ring oscillator, and sets *size to how much. Mbed TLS offers
 * room for 128 bytes, which would take two seconds, and needs only `enough`. Returns 0 on failure.
 */
static inline int ecc_mbedtls_poll_ring(unsigned char *output, size_t room, size_t enough,
                                        size_t *size) {
    const size_t wanted = room < enough ? room : enough;
    const int is_filled = ecc_ring_entropy(output, wanted) == ECC_OK;
    *size = is_filled ? wanted : 0;
    return is_filled;
}

#endif
