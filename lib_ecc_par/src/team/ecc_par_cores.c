#include "ecc_par_cores.h"
#include "ecc_par_link.h"

/* Returns how many channel ends a call on so many cores holds at its busiest. */
static unsigned channel_ends_for(unsigned cores, ecc_par_linking linking) {
    switch (linking) {
    case ECC_PAR_LINKS_EVERY_WAY: return cores * (cores - 1);
    case ECC_PAR_LINKS_TO_LEAD: return 2 * (cores - 1);
    default: return 0;
    }
}

ecc_status ecc_par_fit_cores(unsigned *cores, ecc_par_linking linking) {
    unsigned most = ECC_PAR_TEAM_CORES;
    if (linking == ECC_PAR_LINKS_TO_LEAD) {
        most = ECC_PAR_CONF_MAX_CORES;
    }
    unsigned count = ecc_par_at_most(*cores, most);
    ecc_require_same_settings();
    ECC_TRY(ecc_par_check_cores(*cores));
    if (ECC_PAR_CONF_MAX_CORES > 1 && count > 1) {
        count = 1 + ecc_par_count_free_workers(count - 1);
        const unsigned free_ends = ecc_par_count_free_ends(channel_ends_for(count, linking));
        while (channel_ends_for(count, linking) > free_ends) {
            count--;
        }
    }
    *cores = count;
    /* A minimum above all that this kind of call can use asks only for that many. */
    return count >= ecc_par_at_most(ECC_PAR_CONF_MIN_CORES, most) ? ECC_OK : ECC_ERROR_CORES;
}
