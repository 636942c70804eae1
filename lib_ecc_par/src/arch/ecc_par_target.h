/* What lib_ecc_par knows of the processor. Assembly includes this too, so it holds only macros. */
#ifndef ECC_PAR_TARGET_H
#define ECC_PAR_TARGET_H

#include "ecc_par_config.h"
#include "ecc_target.h"

/* The most cores of a team in which any two may signal each other. Four cores take all the issue
 * slots of an XS1 tile, and five those of a later chip, so with more each would only run slower. */
#if ECC_PAR_CONF_MAX_CORES < 4
#define ECC_PAR_TEAM_CORES ECC_PAR_CONF_MAX_CORES
#elif ECC_PAR_CONF_MAX_CORES == 4 || defined(__XS1B__)
#define ECC_PAR_TEAM_CORES 4
#else
#define ECC_PAR_TEAM_CORES 5
#endif

#endif
