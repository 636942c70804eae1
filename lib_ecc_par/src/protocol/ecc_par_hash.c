/* SHA-224 and SHA-256 on two or three cores, which pass words over their links.
 *
 * The message schedule does not depend on the state, so one core runs ahead with it. The lead takes
 * the rounds. With a third core it keeps only e to h, and that core has a to d. */
#include "ecc_call.h"
#include "ecc_par.h"
#include "ecc_par_team.h"
#include "ecc_sha.h"
#include "ecc_sha_constants.h"

enum { BLOCK_SIZE = 64 };

#if ECC_HAS_SHA_KERNELS

enum { LEAD, SCHEDULE, UPPER_HALF };
enum { HAS_HALVES = ECC_PAR_HALVES_ROUNDS && ECC_PAR_TEAM_CORES > UPPER_HALF && !ECC_IS_SMALL };

/* The port has the next four functions. Each takes one core's part of one block. */

/* Expands a block at a multiple of 4 bytes, and sends each round's W + K over the link. */
void ecc_par_sha256_schedule(ecc_par_link schedule, const void *block,
                             const uint32_t constants[64]);
/* Takes all 64 rounds with the words that come from `schedule`, and updates the state. */
void ecc_par_sha256_rounds(uint32_t state[8], ecc_par_link schedule);
/* These two do the same between them. Each updates its half of the state, and in every round they
 * trade one word over `other_half`. */
void ecc_par_sha256_a_to_d(uint32_t half[4], ecc_par_link other_half);
void ecc_par_sha256_e_to_h(uint32_t half[4], ecc_par_link other_half, ecc_par_link schedule);

typedef struct {
    ecc_par_team team;
    ecc_hash_context *context;
    const uint8_t *data;
    size_t size;
} hash_job;

/* Takes the part of core `index`, which is LEAD, SCHEDULE or UPPER_HALF, in every block. */
void ecc_par_hash_task(void *job, unsigned index) {
    const hash_job *j = job;
    const ecc_par_link *links = j->team.members[index].links;
    uint32_t *state = j->context->state;
    for (const uint8_t *block = j->data; block != j->data + j->size; block += BLOCK_SIZE) {
        if (index == SCHEDULE) { /* the context's own block is empty */
            const void *aligned =
                (uintptr_t)block % 4 ? memcpy(j->context->block, block, BLOCK_SIZE) : block;
            ecc_par_sha256_schedule(links[LEAD], aligned, ecc_sha256_rounds);
        } else if (HAS_HALVES && index == UPPER_HALF) {
            ecc_par_sha256_a_to_d(state, links[LEAD]);
        } else if (HAS_HALVES && j->team.cores > UPPER_HALF) {
            ecc_par_sha256_e_to_h(state + 4, links[UPPER_HALF % ECC_PAR_TEAM_CORES],
                                  links[SCHEDULE % ECC_PAR_TEAM_CORES]);
        } else {
            ecc_par_sha256_rounds(state, links[SCHEDULE % ECC_PAR_TEAM_CORES]);
        }
    }
    /* Words leave a route open, and a signal each way closes it. */
    for (unsigned peer = index == LEAD; peer < (index == LEAD ? j->team.cores : 1); peer++) {
        ecc_par_signal(links[peer]);
        ecc_par_wait(links[peer]);
    }
    ecc_wipe_registers();
}

/* Adds whole blocks to the hash, on 2 or 3 of the `cores` >= 2.
 * In: a context of SHA-224 or SHA-256 that holds no part of a block. */
static void absorb_blocks(ecc_hash_context *context, const uint8_t *data, size_t size,
                          unsigned cores) {
    hash_job job;
    job.context = context;
    job.data = data;
    job.size = size;
    cores = ecc_par_at_most(cores, HAS_HALVES ? 3 : 2);
    ecc_par_team_open(&job.team, NULL, NULL, NULL, cores, cores);
    ecc_par_fork_hash(&job, cores);
    ecc_par_team_close(&job.team);
    ecc_sha_count(context, size);
}

#else

void ecc_par_hash_task(void *job, unsigned index) { /* ecc_par_tasks.xc names it in any build */
    (void)job;
    (void)index;
}

/* Adds whole blocks to the hash. Without kernels for it, one core does that alone. */
static void absorb_blocks(ecc_hash_context *context, const uint8_t *data, size_t size,
                          unsigned cores) {
    (void)cores;
    ecc_sha_absorb(context, data, size);
}

#endif

ECC_WIPED(ecc_par_do_hash_update)
ecc_status ecc_par_do_hash_update(ecc_hash_context *context, const uint8_t *data, size_t size,
                                  unsigned cores) {
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_TO_LEAD));
    ECC_TRY(ecc_hash_check_update(context, data, size));
    const size_t head = (0 - context->bytes_low) % BLOCK_SIZE;
    if (ecc_par_is_shared(cores) && size >= head + BLOCK_SIZE &&
        (context->hash == ECC_SHA256 || context->hash == ECC_SHA224)) {
        const size_t whole = (size - head) / BLOCK_SIZE * BLOCK_SIZE;
        ecc_sha_absorb(context, data, head);
        absorb_blocks(context, data + head, whole, cores);
        data += head + whole;
        size -= head + whole;
    }
    ecc_sha_absorb(context, data, size);
    return ECC_OK;
}

ecc_status ecc_par_hash_update(ecc_hash_context *context, const uint8_t *data, size_t data_size,
                               unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_hash_update, ECC_STACK_TO_HASH, (context, data, data_size, cores),
                     (uint8_t *)context, sizeof *context);
}
