#include "ecc_par_relay.h"

void ecc_par_relay_begin(ecc_par_relay *relay, ecc_par_team *team, ecc_word *ring,
                         unsigned point_words) {
    relay->given = relay->taken = 0;
    relay->next = relay->wanted;
    relay->ring = ring;
    relay->pairs = (point_words + 1) / 2;
    for (unsigned index = 0; index < team->cores; index++) {
        team->members[index].relay = relay;
    }
}

void ecc_par_relay_plan_var(ecc_par_relay *relay, const ecc_curve *curve, const ecc_scalar k,
                            unsigned shift) {
    ecc_scanner s;
    for (ecc_scanner_begin_var(curve, &s, k); s.place != ECC_NO_PLACE;
         ecc_scanner_advance_var(&s)) {
        relay->wanted[shift + (unsigned)s.place] = 1;
        relay->digits[relay->left++] = s.digit;
    }
}

/* Returns the place in the ring of the point with that number. */
static ecc_word *in_ring(const ecc_par_relay *relay, unsigned number) {
    return relay->ring + (size_t)(number % ECC_PAR_RING_POINTS) * 2 * relay->pairs;
}

uint8_t ecc_par_relay_take(ecc_par_relay *relay, ecc_word *to, unsigned words) {
    ecc_par_wait(relay->taker);
    ecc_words_copy(to, in_ring(relay, relay->taken++), words);
    if (relay->left > ECC_PAR_RING_POINTS) {
        ecc_par_signal(relay->taker);
    }
    return relay->digits[--relay->left];
}

#if !ECC_HAS_SCRIPTS

void ecc_par_relay_offer(ecc_par_relay *relay, const ecc_word *point, unsigned words) {
    if (*relay->next++) {
        if (relay->given >= ECC_PAR_RING_POINTS) {
            ecc_par_wait(relay->giver);
        }
        ecc_words_copy(in_ring(relay, relay->given++), point, words);
        ecc_par_signal(relay->giver);
    }
}

#endif
