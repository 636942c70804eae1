/* How many cores a parallel call runs on. */
#ifndef ECC_PAR_CORES_H
#define ECC_PAR_CORES_H

#include "ecc_call.h"
#include "ecc_par_target.h"

/* The links that a call holds at its busiest. Each link is two channel ends. */
typedef enum {
    ECC_PAR_NO_LINKS,       /* up to ECC_PAR_TEAM_CORES cores that meet only at the join */
    ECC_PAR_LINKS_TO_LEAD,  /* any number of cores, each with a link to the first */
    ECC_PAR_LINKS_EVERY_WAY /* up to ECC_PAR_TEAM_CORES cores, with a link between every two */
} ecc_par_linking;

/* Lowers *cores to as many as the call can use, and as the tile has free along with their timers
 * and channel ends. It gives ECC_ERROR_CORES if that is fewer than ECC_PAR_CONF_MIN_CORES allows.
 *
 * It reserves nothing, since XC's `par` takes its own cores. ecc_par.h names the race that leaves.
 */
ecc_status ecc_par_fit_cores(unsigned *cores, ecc_par_linking linking);

/* ECC_ERROR_CORES if the caller asked for fewer cores than ECC_PAR_CONF_MIN_CORES. */
static inline ecc_status ecc_par_check_cores(unsigned cores) {
    return cores >= ECC_PAR_CONF_MIN_CORES ? ECC_OK : ECC_ERROR_CORES;
}

/* Returns the smaller of the two. */
static inline unsigned ecc_par_at_most(unsigned cores, unsigned most) {
    return cores < most ? cores : most;
}

/* Whether a call on so many cores starts any other. It folds to 0 in a build for one core, which
 * then links no schedule, and to 1 in a build that never runs on one. */
static inline int ecc_par_is_shared(unsigned cores) {
    return ECC_PAR_CONF_MIN_CORES > 1 || (ECC_PAR_CONF_MAX_CORES > 1 && cores > 1);
}

#endif
