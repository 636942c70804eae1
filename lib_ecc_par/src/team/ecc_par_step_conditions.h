/* The conditions in which a team's generated steps say which builds have a use for them. */
#ifndef ECC_PAR_STEP_CONDITIONS_H
#define ECC_PAR_STEP_CONDITIONS_H

#include "ecc_par_target.h"

/* Whether a call can come to run on just so many cores. One that is given more than a team can
 * use runs on ECC_PAR_TEAM_CORES, whatever the minimum is. */
#define ON(cores)                                                                                  \
    ((cores) == ECC_PAR_TEAM_CORES ||                                                              \
     ((cores) < ECC_PAR_TEAM_CORES && (cores) >= ECC_PAR_CONF_MIN_CORES))

/* Whether a team can have more cores than that. */
#define ABOVE(cores) (ECC_PAR_TEAM_CORES > (cores))

#endif
