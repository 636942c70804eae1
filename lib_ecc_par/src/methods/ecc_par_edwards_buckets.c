/* k * p on the Edwards curve for a public k, from right to left, as ecc_par_public_buckets.h does
 * on a prime curve. All cores but one run the chain of doublings, and the last fills the buckets.
 * The formulas are complete, so nothing needs a guard. */
#include "ecc_par_edwards.h"

#if ECC_CONF_ED25519

/* A point of the chain has two factors of its t: one in that member, and one after it. */
typedef struct {
    ecc_edwards_point point;
    ecc_fe25519 factor;
} chain_point;

enum { CHAIN_WORDS = sizeof(chain_point) / sizeof(ecc_word), LAST = ECC_TABLE_ENTRIES - 1 };

typedef struct {
    ecc_edwards_point buckets[ECC_TABLE_ENTRIES];
    ecc_fe25519 registers[ECC_PAR_REGISTERS_EDWARDS_CHAIN];
    ecc_word ECC_ALIGNED ring[ECC_PAR_RING_WORDS(CHAIN_WORDS)];
    ecc_par_team chain;
    ecc_par_relay *relay;
    unsigned places; /* up to and including that of the top term */
    unsigned filled; /* a bit for each bucket that has had a point */
} buckets_job;

/* Gives a point from the chain its t and the digit's sign. Returns the bucket that it must be added
 * to, or NULL if that was empty, and now holds it. */
static ecc_edwards_point *sort(buckets_job *j, chain_point *taken, uint8_t digit) {
    ecc_edwards_point *bucket = j->buckets + digit / 2;
    ecc_25519_mul(taken->point.t, taken->point.t, taken->factor);
    if (digit % 2) {
        ecc_edwards_negate_if_odd(&taken->point, 1);
    }
    if (j->filled >> digit / 2 & 1) {
        return bucket;
    }
    j->filled |= 1U << digit / 2;
    *bucket = taken->point;
    return NULL;
}

/* Takes the part of core `index`: in the chain, or for the last core in filling the buckets. */
void ecc_par_edwards_chain_task(void *job, unsigned index) {
    buckets_job *j = job;
    if (index < j->chain.cores) {
        ecc_par_take_part(&j->chain, ecc_par_scheduled_edwards_chain(), index, j->places);
        return;
    }
    while (j->relay->left > 0) {
        chain_point taken;
        const uint8_t digit = ecc_par_relay_take(j->relay, taken.point.x, CHAIN_WORDS);
        ecc_edwards_point *bucket = sort(j, &taken, digit);
        if (bucket) {
            ecc_edwards_add_to(bucket, &taken.point);
        }
    }
}

/* Two cores have none to spare, so both double, and both add. The lead stops the chain at each term
 * and takes the point itself, which leaves the relay none to hand over. They share one link. */
static void fill_in_turns(buckets_job *j, ecc_par_edwards_adder *adder) {
    adder->team = j->chain;
    adder->team.members[0].registers = *adder->registers;
    adder->team.members[1 % ECC_PAR_CONF_MAX_CORES].registers = *adder->registers;
    for (unsigned place = 0, reached = 0; place < j->places; place++) {
        if (j->relay->wanted[place]) {
            chain_point taken;
            j->relay->wanted[place] = 0;
            ecc_par_run(&j->chain, ecc_par_scheduled_edwards_chain(), j->relay->wanted,
                        place - reached);
            reached = place;
            ecc_words_copy(taken.point.x, *j->registers, CHAIN_WORDS);
            ecc_edwards_point *bucket = sort(j, &taken, j->relay->digits[--j->relay->left]);
            if (bucket) {
                ecc_par_edwards_add_up(adder, bucket, &taken.point, 1);
            }
        }
    }
}

/* r = the sum of (2j + 1) * bucket j. Each bucket in turn becomes the sum of itself and those above
 * it. The result is the lowest of those sums, and twice all the others. */
static void sum_buckets(ecc_edwards_point *r, buckets_job *j, ecc_par_edwards_adder *adder) {
    for (unsigned i = ECC_TABLE_ENTRIES; i-- > 0;) {
        if (!(j->filled >> i & 1)) {
            ecc_edwards_set_neutral(j->buckets + i);
        }
        if (i < LAST) {
            ecc_par_edwards_add_up(adder, j->buckets + i, j->buckets + i + 1, 1);
        }
    }
    ecc_par_edwards_add_up(adder, j->buckets + 1, j->buckets + 2, LAST - 1);
    *r = j->buckets[1];
    ecc_par_edwards_add_up(adder, r, j->buckets, 2);
}

void ecc_par_edwards_plan_var(ecc_par_relay *relay, const ecc_scalar k) {
    ecc_curve group;
    ecc_edwards_load_group(&group);
    ecc_par_relay_clear(relay);
    ecc_par_relay_plan_var(relay, &group, k, 0);
}

void ecc_par_edwards_mul_var(ecc_edwards_point *p, ecc_par_relay *relay, unsigned cores) {
    buckets_job job;
    ecc_par_edwards_adder adder;
    const int has_taker = ECC_PAR_CONF_MIN_CORES > 2 || cores > 2;
    ecc_copy_bytes(job.registers, p, sizeof *p);
    ecc_25519_set(job.registers[ECC_Y2], 1);
    ecc_par_team_open_for_schedules(&job.chain, &ecc_25519_field, *job.registers,
                                    cores - (unsigned)has_taker);
    ecc_par_relay_begin(relay, &job.chain, job.ring, CHAIN_WORDS);
    job.relay = relay;
    job.filled = 0;
    for (job.places = ECC_25519_BITS - 1; job.places > 1 && !relay->wanted[job.places - 1];) {
        job.places--;
    }
    if (has_taker) {
        ecc_par_link_open(&relay->giver, &relay->taker);
        ecc_par_fork_edwards_chain(&job, cores);
        ecc_par_link_close(relay->giver, relay->taker);
    } else {
        fill_in_turns(&job, &adder);
    }
    ecc_par_team_close(&job.chain);
    ecc_par_edwards_open_adder(&adder, cores);
    sum_buckets(p, &job, &adder);
    ecc_par_team_close(&adder.team);
}

#endif
