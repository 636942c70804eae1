#include "ecc_par_hashers.h"
#include "ecc_sha_constants.h"

#if ECC_HAS_SHA_KERNELS

/* The first has a link to each of the others. The last is the core that asks, for helpers. */
enum { E_TO_H, SCHEDULE, A_TO_D, LAST };
enum { HAS_HALVES = !ECC_IS_SMALL && ECC_PAR_TEAM_CORES > A_TO_D };

/* Returns the first core's link to a peer. The remainder only quiets a build for fewer cores. */
static ecc_par_link link_to(const ecc_par_hashers *h, unsigned peer) {
    return h->team.members[E_TO_H].links[peer % ECC_PAR_CONF_MAX_CORES];
}

#if ECC_USES_SHA512 && !ECC_IS_SMALL

enum { ROUNDS = ECC_PAR_SHA512_ROUNDS };

/* Puts the four 64-bit words of one half of the state in the first rows, at that column. */
static void load_half(ecc_par_hashers *h, const uint32_t *half, unsigned column) {
    for (size_t i = 0; i < 4; i++) {
        h->rows[3 - i][column] = half[2 * i];
        h->rows[3 - i][column + 1] = half[2 * i + 1];
    }
}

/* Adds that column of the last rows to the half. */
static void add_to_half(const ecc_par_hashers *h, uint32_t *half, unsigned column) {
    for (size_t i = 0; i < 4; i++) {
        const uint32_t *word = h->rows[ROUNDS + 3 - i] + column;
        half[2 * i] += word[0] + ecc_words_add(half + 2 * i + 1, half + 2 * i + 1, word + 1, 1);
    }
}

/* Takes the part of core `index` in one block of SHA-384 or SHA-512. */
static void take_part_in_sha512(ecc_par_hashers *h, unsigned index, uint32_t *state,
                                const uint8_t *block) {
    const ecc_par_link link = h->team.members[index].links[E_TO_H];
    if (index == SCHEDULE) {
        const uint32_t *message = (const void *)block;
        for (size_t t = 0; t < 16; t += 2, message += 4) {
            h->words[t][0] = __builtin_bswap32(message[0]);
            h->words[t][1] = __builtin_bswap32(message[1]);
            h->words[t + 1][0] = __builtin_bswap32(message[2]);
            h->words[t + 1][1] = __builtin_bswap32(message[3]);
            ecc_par_signal(link);
        }
        ecc_par_sha512_schedule(h->words, link);
        ecc_par_wait(link); /* until the words have been read */
    } else if (index == A_TO_D) {
        load_half(h, state, 0);
        ecc_par_signal(link); /* those stand for the four rounds before the first */
        ecc_par_signal(link);
        ecc_par_sha512_a_to_d(h->rows, link);
        add_to_half(h, state, 0);
    } else {
        const ecc_par_link links[2] = {link_to(h, SCHEDULE), link_to(h, A_TO_D)};
        load_half(h, state + 8, 2);
        ecc_par_sha512_e_to_h(h->rows, h->words, ecc_sha512_rounds, links);
        ecc_par_signal(links[0]);
        add_to_half(h, state + 8, 2);
        ecc_par_wait(links[1]); /* no round waits for the last four */
        ecc_par_wait(links[1]);
    }
}

#endif

/* Takes the part of core `index` in one block, whose schedule is made by core `maker`. In: for
 * that core, the block is at a multiple of 4 bytes. Helpers are never a team of two, so a program
 * that has only those links none of that code. */
static inline __attribute__((always_inline)) void take_part(ecc_par_hashers *h, unsigned index,
                                                            unsigned maker, uint32_t *state,
                                                            const uint8_t *block, int is_helper) {
#if ECC_USES_SHA512 && !ECC_IS_SMALL
    if (h->hash >= ECC_SHA384) {
        take_part_in_sha512(h, index, state, block);
        return;
    }
#endif
    const uint32_t **sums = h->sums + maker / 2;
    const ecc_par_link first = h->team.members[index].links[E_TO_H];
    if (!HAS_HALVES || (!is_helper && h->team.cores <= A_TO_D)) {
        if (index == E_TO_H) {
            ecc_par_sha256_rounds(state, link_to(h, maker), sums);
        } else {
            ecc_par_sha256_feed(first, block, ecc_sha256_rounds, sums);
        }
    } else if (index == E_TO_H) {
        ecc_par_sha256_e_to_h(state + 4, link_to(h, A_TO_D), link_to(h, maker), sums);
    } else if (index == A_TO_D) {
        ecc_par_sha256_a_to_d(state, first);
    } else if (index == maker) {
        ecc_par_sha256_schedule(first, block, ecc_sha256_rounds, sums);
    }
}

/* Opens the team's links. */
static void open_hashers(ecc_par_hashers *h, uint32_t hash, unsigned cores) {
    h->hash = hash;
    ecc_par_team_open(&h->team, NULL, NULL, NULL, cores, cores);
}

typedef struct {
    ecc_par_hashers hashers;
    ecc_hash_context *context;
    const uint8_t *data;
    size_t size;
} blocks_job;

/* Takes the part of core `index` in every block. */
void ecc_par_hash_task(void *job, unsigned index) {
    blocks_job *j = job;
    ecc_par_hashers *h = &j->hashers;
    const size_t size = ecc_sha_block_size(h->hash);
    const unsigned change = h->team.cores > LAST ? SCHEDULE ^ LAST : 0;
    /* The context's block is empty, and has room for two of SHA-256's. */
    uint32_t *room = j->context->block + (index == LAST ? 16 : 0);
    unsigned maker = SCHEDULE;
    for (const uint8_t *block = j->data; block != j->data + j->size; block += size) {
        const int is_copied = index == maker && (uintptr_t)block % 4;
        take_part(h, index, maker, j->context->state, is_copied ? memcpy(room, block, size) : block,
                  0);
        maker ^= change;
    }
    /* Words have gone between the first core and this one, and a signal each way closes the routes.
     */
    const unsigned trader = ecc_par_at_most(h->team.cores - 1, A_TO_D);
    if (index == E_TO_H || index == trader) {
        ecc_par_signal(h->team.members[index].links[trader - index]);
        ecc_par_wait(h->team.members[index].links[trader - index]);
    }
    ecc_wipe_registers();
}

void ecc_par_hash_blocks(ecc_hash_context *context, const uint8_t *data, size_t size,
                         unsigned cores) {
    blocks_job job;
    job.context = context;
    job.data = data;
    job.size = size;
    open_hashers(&job.hashers, context->hash, cores);
    ecc_par_fork_hash(&job, cores);
    ecc_par_team_close(&job.hashers.team);
    ecc_sha_count(context, size);
}

ecc_hash_helper ecc_par_open_helpers(ecc_par_hashers *hashers, uint32_t hash) {
    open_hashers(hashers, hash, ECC_PAR_HELPERS + 1);
    return hashers->team.members[LAST % ECC_PAR_CONF_MAX_CORES].links[E_TO_H];
}

/* Takes the part of core `index` in each block that is asked for, until a request has no state. The
 * first core takes the request, starts the others, and answers when both halves are updated. */
void ecc_par_helper_task(void *hashers, unsigned index) {
    ecc_par_hashers *h = hashers;
    const ecc_par_link first = h->team.members[index].links[E_TO_H];
    for (int is_last = 0; !is_last;) {
        if (index == E_TO_H) {
            ecc_par_take_request(&h->request, link_to(h, LAST));
            ecc_par_signal(link_to(h, SCHEDULE));
            ecc_par_signal(link_to(h, A_TO_D));
        } else {
            ecc_par_wait(first);
        }
        is_last = h->request.state == NULL;
        if (!is_last) {
            take_part(h, index, SCHEDULE, h->request.state, h->request.block, 1);
        }
        if (index == A_TO_D) {
            ecc_par_signal(first);
        } else if (index == E_TO_H) {
            ecc_par_wait(link_to(h, A_TO_D));
            ecc_par_signal(link_to(h, LAST));
        }
    }
    ecc_wipe_registers();
}

#else

/* The XC names both tasks in any build. */

void ecc_par_hash_task(void *job, unsigned index) {
    (void)job;
    (void)index;
}

void ecc_par_helper_task(void *hashers, unsigned index) {
    (void)hashers;
    (void)index;
}

#endif
