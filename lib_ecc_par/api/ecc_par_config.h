/* The default of lib_ecc_par's one setting in ecc_conf.h. */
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

#endif
