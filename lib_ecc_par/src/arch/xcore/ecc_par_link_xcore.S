/* A link is a channel, and a signal is an END token, which leaves no route open. */
#include "ecc_asm.h"
#include "ecc_par_target.h"

#if ECC_XCORE

/* The most that a team holds at once: for every pair of its cores, or for the lead and each helper. */
#if ECC_PAR_TEAM_CORES * (ECC_PAR_TEAM_CORES - 1) > 2 * (ECC_PAR_CONF_MAX_CORES - 1)
#define TEAM_CHANNEL_ENDS (ECC_PAR_TEAM_CORES * (ECC_PAR_TEAM_CORES - 1))
#else
#define TEAM_CHANNEL_ENDS (2 * (ECC_PAR_CONF_MAX_CORES - 1))
#endif

#define CHANNEL_END 2
#define LOCK 5
#define END_TOKEN 1

ECC_FUNCTION_WITH(ecc_par_link_open, 0, TEAM_CHANNEL_ENDS, 4)
    ECC_ENTER_LEAF
    getr r2, CHANNEL_END
    getr r3, CHANNEL_END
    ecallf r3
    setd res[r2], r3
    setd res[r3], r2
    stw r2, r0[0]
    stw r3, r1[0]
    retsp 0
ECC_END(ecc_par_link_open)

ECC_FUNCTION(ecc_par_link_close, 0)
    ECC_ENTER_LEAF
    freer res[r0]
    freer res[r1]
    retsp 0
ECC_END(ecc_par_link_close)

ECC_FUNCTION(ecc_par_signal, 0)
    ECC_ENTER_LEAF
    outct res[r0], END_TOKEN
    retsp 0
ECC_END(ecc_par_signal)

ECC_FUNCTION(ecc_par_wait, 0)
    ECC_ENTER_LEAF
    chkct res[r0], END_TOKEN
    retsp 0
ECC_END(ecc_par_wait)

ECC_FUNCTION(ecc_par_lock_open, 0)
    ECC_ENTER_LEAF
    getr r0, LOCK
    retsp 0
ECC_END(ecc_par_lock_open)

ECC_FUNCTION(ecc_par_lock_close, 0)
    ECC_ENTER_LEAF
    freer res[r0]
    retsp 0
ECC_END(ecc_par_lock_close)

ECC_FUNCTION(ecc_par_lock_take, 0)
    ECC_ENTER_LEAF
    in r0, res[r0]
    retsp 0
ECC_END(ecc_par_lock_take)

ECC_FUNCTION(ecc_par_lock_give, 0)
    ECC_ENTER_LEAF
    out res[r0], r0
    retsp 0
ECC_END(ecc_par_lock_give)

/* ecc_par_sha_parts.h has the contract. */
ECC_FUNCTION(ecc_par_take_request, 0)
    ECC_ENTER_LEAF
    in r2, res[r1]
    stw r2, r0[0]
    in r2, res[r1]
    stw r2, r0[1]
    chkct res[r1], END_TOKEN
    retsp 0
ECC_END(ecc_par_take_request)

#endif
