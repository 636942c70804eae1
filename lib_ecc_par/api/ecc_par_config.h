/* The defaults of lib_ecc_par's settings in ecc_conf.h. */
#ifndef ECC_PAR_CONFIG_H
#define ECC_PAR_CONFIG_H

#include "ecc_config.h"

/* xcc reserves cores and stacks for the widest `par` that it links. With 1 there is none. */
#ifndef ECC_PAR_CONF_MAX_CORES
#define ECC_PAR_CONF_MAX_CORES 4
#endif
#if ECC_PAR_CONF_MAX_CORES < 1 || ECC_PAR_CONF_MAX_CORES > 8
#error "ECC_PAR_CONF_MAX_CORES must be 1 to 8"
#endif

/* A call that asks for fewer cores, or finds fewer free, gives ECC_ERROR_CORES. The methods for so
 * few are left out of the image. */
#ifndef ECC_PAR_CONF_MIN_CORES
#define ECC_PAR_CONF_MIN_CORES 1
#endif
#if ECC_PAR_CONF_MIN_CORES < 1 || ECC_PAR_CONF_MIN_CORES > ECC_PAR_CONF_MAX_CORES
#error "ECC_PAR_CONF_MIN_CORES must be 1 to ECC_PAR_CONF_MAX_CORES"
#endif

/* ecc_par_server.h explains these two. */
#ifndef ECC_PAR_CONF_SERVED_CALLS
#define ECC_PAR_CONF_SERVED_CALLS 0
#endif
#ifndef ECC_PAR_CONF_SERVER_HOOKS
#define ECC_PAR_CONF_SERVER_HOOKS 0
#endif

#endif
