/* SHA-2 on several cores, which are its hashers.
 *
 * A block's message schedule does not depend on the state, so one core runs ahead with it. A second
 * has e to h, and a third a to d. For SHA-256, a fourth makes the schedule of every other block,
 * and with only two cores the second has the whole of each round. */
#ifndef ECC_PAR_HASHERS_H
#define ECC_PAR_HASHERS_H

#include "ecc_par_sha_parts.h"
#include "ecc_par_team.h"
#include "ecc_sha.h"

enum { ECC_PAR_HELPERS = 3 };

typedef struct {
#if ECC_USES_SHA512
    ecc_par_sha512_row ECC_ALIGNED rows[4 + ECC_PAR_SHA512_ROUNDS];
    ecc_par_sha512_row ECC_ALIGNED words[ECC_PAR_SHA512_ROUNDS];
#endif
    ecc_par_team team;
    uint32_t hash;
    ecc_par_block_request request;
    const uint32_t *sums[2];
} ecc_par_hashers;

/* Returns how many of `cores` can share the blocks of one long message. It may be 1. */
static inline unsigned ecc_par_hashers_for(uint32_t hash, unsigned cores) {
    if (!ECC_HAS_SHA_KERNELS || !ecc_par_is_shared(cores) || hash == ECC_SHA1) {
        return 1;
    }
    if (ecc_sha_block_size(hash) > 64) {
        return ECC_IS_SMALL || cores < 3 ? 1 : 3;
    }
    return ecc_par_at_most(cores, ECC_IS_SMALL ? 2 : 4);
}

/* Adds whole blocks to a hash. In: the context holds no part of a block, and ecc_par_hashers_for()
 * has given cores >= 2. */
void ecc_par_hash_blocks(ecc_hash_context *context, const uint8_t *data, size_t size,
                         unsigned cores);

/* The rest is for short messages whose blocks depend on each other, as HMAC's do. One core runs
 * lib_ecc's own code, and hands each block to ECC_PAR_HELPERS hashers. */

/* Whether so many cores are enough for that. It is a macro, so that even an unoptimised build which
 * never has helpers drops the calls that it guards. */
#define ECC_PAR_CAN_HELP(hash, cores)                                                              \
    (ECC_MAY_HAVE_HELPERS && ECC_PAR_TEAM_CORES > ECC_PAR_HELPERS && (cores) > ECC_PAR_HELPERS &&  \
     (hash) != ECC_SHA1)

/* Opens the links, and returns the helper for the asking core's contexts. Next comes a `par` of
 * that core, which ends with ecc_par_dismiss_helpers(), and of ecc_par_helper_task() for each
 * hasher. Then ecc_par_team_close() frees the links. */
ecc_hash_helper ecc_par_open_helpers(ecc_par_hashers *hashers, uint32_t hash);

/* Lets the hashers end. */
static inline void ecc_par_dismiss_helpers(ecc_hash_helper helper) {
    ecc_ask_helper(helper, NULL, NULL);
}

#endif
