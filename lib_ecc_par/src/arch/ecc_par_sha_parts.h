/* The parts of SHA-2 that a port with ECC_HAS_SHA_KERNELS has for ecc_par_hashers.c. Each takes one
 * core's part in one block, and talks to the others over the links that it is given. */
#ifndef ECC_PAR_SHA_PARTS_H
#define ECC_PAR_SHA_PARTS_H

#include "ecc_par_link.h"

/* What ecc_ask_helper() sends. */
typedef struct {
    uint32_t *state;
    const uint8_t *block;
} ecc_par_block_request;

/* Waits for the next request. The asker goes on at the next signal. */
void ecc_par_take_request(ecc_par_block_request *request, ecc_par_link asker);

/* Expands a block at a multiple of 4 bytes into each round's W + K, in its own frame, whose address
 * it puts in *sums. It signals when 16 are there, and after each 12 more. It then waits for one
 * signal, which says that they have all been read. */
void ecc_par_sha256_schedule(ecc_par_link reader, const void *block, const uint32_t constants[64],
                             const uint32_t **sums);

/* These two are for a team of two. The first does what the function above does, in whichever way
 * suits the second, which takes all 64 rounds and updates the state. They may leave a route open.
 */
void ecc_par_sha256_feed(ecc_par_link reader, const void *block, const uint32_t constants[64],
                         const uint32_t **sums);
void ecc_par_sha256_rounds(uint32_t state[8], ecc_par_link schedule, const uint32_t **sums);

/* These two share the rounds. Each updates its half of the state, and in every round they
 * trade one word over `other_half`. That leaves its routes open, until a signal has gone each way.
 */
void ecc_par_sha256_a_to_d(uint32_t half[4], ecc_par_link other_half);
void ecc_par_sha256_e_to_h(uint32_t half[4], ecc_par_link other_half, ecc_par_link schedule,
                           const uint32_t **sums);

/* SHA-512's words are too long to trade, so its parts share rows of four words, with high halves
 * first. Row t of `words` starts with W. Row t + 4 of `rows` gets the a and the e of round t, and
 * the four before those hold the state. Each part signals after every two rounds. */
enum { ECC_PAR_SHA512_ROUNDS = 80, ECC_PAR_SHA512_ROW = 4 };
typedef uint32_t ecc_par_sha512_row[ECC_PAR_SHA512_ROW];

/* Fills `words` from row 16 on. */
void ecc_par_sha512_schedule(ecc_par_sha512_row *words, ecc_par_link reader);

/* Makes each a. Before every two rounds it waits for the other half, which has left T1 there. */
void ecc_par_sha512_a_to_d(ecc_par_sha512_row *rows, ecc_par_link other_half);

/* Makes each e. Before every two rounds it waits for their W from links[0], and for the a of four
 * rounds before from links[1], which it then signals. */
void ecc_par_sha512_e_to_h(ecc_par_sha512_row *rows, ecc_par_sha512_row *words,
                           const uint32_t constants[160], const ecc_par_link links[2]);

#endif
