/* A relay takes points from a team's chain of doublings to one core outside the team, the taker.
 *
 * The chain offers its point before each doubling (ECC_OP_HAND_OVER). Where a public scalar has a
 * term, the point is copied to a ring, and the taker adds it to that term's bucket. So the chain
 * waits for no addition, unless the ring is full.
 *
 * The giver signals for each point, and the taker for each place in the ring that it has emptied
 * and that will be filled again. At most ECC_PAR_RING_POINTS signals are then under way in all. A
 * link holds half as many in each direction, so the two cannot both be blocked. */
#ifndef ECC_PAR_RELAY_H
#define ECC_PAR_RELAY_H

#include "ecc_par_team.h"
#include "ecc_sliding.h"

enum { ECC_PAR_RING_POINTS = 8 };

/* The giver waits for the taker before it copies the first point that the ring has no room for. So
 * if the first terms have fixed places, the taker can find the rest while the chain runs. */
enum {
    ECC_PAR_FIXED_TERMS = ECC_PAR_RING_POINTS + 1,
    ECC_PAR_FIXED_BITS = ECC_PAR_FIXED_TERMS * ECC_WINDOW_BITS,
    ECC_PAR_MOST_PLACES = 1 +
        (ECC_ORDER_BITS > ECC_PAR_FIXED_BITS ? ECC_ORDER_BITS : ECC_PAR_FIXED_BITS)
};

/* The words of a ring for points of so many words. Each point starts at a multiple of 8 bytes. */
#define ECC_PAR_RING_WORDS(point_words) (ECC_PAR_RING_POINTS * (((point_words) + 1) / 2 * 2))

/* A port's ecc_par_hand_over reads it as far as `pairs`. */
struct ecc_par_relay {
    const uint8_t *next; /* in `wanted` */
    ecc_par_link giver;
    unsigned given;
    ecc_word *ring;
    unsigned pairs; /* the pairs of words from each point of the ring to the next */
    ecc_par_link taker;
    unsigned taken, left;
    uint8_t wanted[ECC_PAR_MOST_PLACES]; /* for each place, whether there is a term */
    /* The first `left` are the digits that are still to come, with the next one last. Bit 0 of a
     * digit is its sign, and the rest its bucket. */
    uint8_t digits[ECC_PAR_FIXED_TERMS + ECC_PAR_MOST_PLACES / (ECC_WINDOW_BITS + 1) + 1];
};

/* Leaves the relay with no terms. */
static inline void ecc_par_relay_clear(ecc_par_relay *relay) {
    relay->left = 0;
    memset(relay->wanted, 0, sizeof relay->wanted);
}

/* Sets it up for the chain that the open team will run. Its link is left to the caller. */
void ecc_par_relay_begin(ecc_par_relay *relay, ecc_par_team *team, ecc_word *ring,
                         unsigned point_words);

/* Gives the relay the terms of k * 2^shift, which are on average six places apart.
 * In: that is below 2^(ECC_PAR_MOST_PLACES - 1), and the relay has no terms above 2^shift. */
void ecc_par_relay_plan_var(ecc_par_relay *relay, const ecc_curve *curve, const ecc_scalar k,
                            unsigned shift);

/* Waits for the next term's point, copies its `words` words to `to`, and returns its digit.
 * In: relay->left is not 0. */
uint8_t ecc_par_relay_take(ecc_par_relay *relay, ecc_word *to, unsigned words);

/* Does the work of ECC_OP_HAND_OVER in a list, for a point of so many words. */
void ecc_par_relay_offer(ecc_par_relay *relay, const ecc_word *point, unsigned words);

#endif
