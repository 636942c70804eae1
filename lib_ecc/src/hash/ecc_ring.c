/* Entropy from the ring oscillator: sampling, the health tests of NIST SP 800-90B, and
 * conditioning.
 *
 * A sample is the low byte of the oscillator's count in one interval, and not of its running total.
 * An oscillator that locks to the clock then gives one value, which the tests find. The total would
 * go on changing, and pass. */
#include "ecc_call.h"
#include "ecc_sha.h"

#if ECC_CONF_RING_OSCILLATOR && !ECC_HAS_RING_OSCILLATOR
#error "ECC_CONF_RING_OSCILLATOR is only for xCORE"
#endif

#if ECC_HAS_RING_OSCILLATOR

#define ECC_RING_FOR_ADAPTER_
#include "ecc_random.h"

enum {
    INTERVAL_TICKS = 20000, /* as in XMOS's lib_random */
    MOST_WAITS = 100000,    /* of that length, which make 20 s */
    PER_BIT = ECC_CONF_RING_SAMPLES_PER_BIT,
    START_UP_SAMPLES = 1024, /* 4.3 */
    DIGEST_SIZE = 32,
    /* A vetted conditioner gives full entropy from 64 bits more than it puts out (SP 800-90C). */
    SAMPLES_FOR_A_DIGEST = (8 * DIGEST_SIZE + 64) * PER_BIT,

    /* For H = 1 / PER_BIT, and false alarms at a rate of 2^-20: the run that fails 4.4.1, and the
     * matches in a window that fail 4.4.2, which are 1 + CRITBINOM(512, 2^-H, 1 - 2^-20). */
    REPETITION_CUTOFF = 1 + 20 * PER_BIT,
    WINDOW = 512,
    PROPORTION_CUTOFF = PER_BIT == 1 ? 311
    : PER_BIT == 2                   ? 410
    : PER_BIT == 4                   ? 468
    : PER_BIT == 8                   ? 497
                                     : 509
};

/* The state of one call's sampling. All but `timer` and `taken` is secret. */
typedef struct {
    ecc_timer timer;
    ecc_word total;          /* the oscillator's counter, after the last sample */
    ecc_word last, run;      /* the last sample, and how often in a row it has come */
    ecc_word first, matches; /* the first of the window, and how often it has come since */
    ecc_word has_failed;
    unsigned taken;
} source;

/* The source whose turn it is, or NULL. This is the libraries' only mutable global.
 *
 * xCORE has no atomic exchange, and a hardware lock would need a global of its own that is set up
 * first. So this is Fischer's lock: a task that finds it free writes its own address, pauses, and
 * owns it if the address is still there. A task that is held up between that look and its write can
 * displace an owner. The owner therefore looks again after its last sample, and gives no bytes
 * unless every sample was taken in its own turn. */
static const source *volatile owner;

/* Claims a timer, and waits for this source's turn. Returns ECC_ERROR_BUSY if it gets either no
 * timer or no turn. close_source() must follow, even after a failure. */
static ecc_status open_source(source *s) {
    memset(s, 0, sizeof *s);
    s->timer = ecc_timer_claim();
    for (unsigned waits = 0; s->timer && waits < MOST_WAITS; waits++) {
        if (!owner) {
            owner = s;
        }
        ecc_timer_pause(s->timer, INTERVAL_TICKS);
        if (owner == s) {
            s->total = ecc_ring_count(s->timer, INTERVAL_TICKS);
            return ECC_OK;
        }
    }
    return ECC_ERROR_BUSY;
}

/* Gives back the timer and the turn. Returns `status`, or ECC_ERROR_BUSY if the turn was lost. */
static ecc_status close_source(source *s, ecc_status status) {
    if (s->timer) {
        ecc_timer_release(s->timer);
    }
    if (owner != s) {
        return ECC_ERROR_BUSY;
    }
    owner = NULL;
    return status;
}

/* Waits one interval, and returns the low byte of the oscillator's count in it. A source that has
 * lost its turn leaves the oscillator to the new owner, and returns 0. */
static uint8_t raw_sample(source *s) {
    const ecc_word before = s->total;
    if (owner == s) {
        s->total = ecc_ring_count(s->timer, INTERVAL_TICKS);
    }
    return (uint8_t)(s->total - before);
}

/* Returns the next sample, and sets s->has_failed if it fails either health test. Each count rises
 * by at most 1, so it cannot pass its cutoff without being equal to it. */
static uint8_t tested_sample(source *s) {
    const uint8_t sample = raw_sample(s);
    s->run = s->run * ecc_word_equal(sample, s->last) + 1;
    s->last = sample;
    if (s->taken++ % WINDOW == 0) {
        s->first = sample;
        s->matches = 0;
    }
    s->matches += ecc_word_equal(sample, s->first);
    s->has_failed |=
        ecc_word_equal(s->run, REPETITION_CUTOFF) | ecc_word_equal(s->matches, PROPORTION_CUTOFF);
    return sample;
}

/* Writes the SHA-256 digest of the next `count` samples. Returns ECC_ERROR_NOISE if any sample so
 * far has failed a test, and only that verdict is declassified. */
static __attribute__((noinline)) ecc_status ecc_ring_condition(source *s, uint8_t *digest,
                                                               unsigned count) {
    ecc_hash_context context;
    ecc_sha_begin(&context, ECC_SHA256);
    while (count-- > 0) {
        const uint8_t sample = tested_sample(s);
        ecc_sha_absorb(&context, &sample, 1);
    }
    ecc_sha_end(&context, digest);
    return ecc_declassify(s->has_failed) ? ECC_ERROR_NOISE : ECC_OK;
}

/* Opens the source, runs the start-up tests, and fills the output with digests of its samples. */
static ecc_status gather(source *s, uint8_t *output, size_t output_size) {
    uint8_t digest[DIGEST_SIZE];
    ECC_TRY(open_source(s));
    ECC_TRY(ecc_ring_condition(s, digest, START_UP_SAMPLES)); /* that digest is not used */
    for (size_t left = output_size, size; left > 0; left -= size, output += size) {
        size = left < DIGEST_SIZE ? left : DIGEST_SIZE;
        ECC_TRY(ecc_ring_condition(s, digest, SAMPLES_FOR_A_DIGEST));
        memcpy(output, digest, size);
    }
    return ECC_OK;
}

ECC_WIPED(ecc_do_ring_entropy)
ecc_status ecc_do_ring_entropy(uint8_t *output, size_t output_size) {
    source s;
    ECC_TRY(ecc_check_buffer(output, output_size));
    return close_source(&s, gather(&s, output, output_size));
}

ecc_status ecc_ring_entropy(uint8_t *output, size_t output_size) {
    ECC_RETURN_WIPED(ecc_do_ring_entropy, ECC_STACK_TO_MAC, (output, output_size), output,
                     output_size);
}

ecc_status ecc_ring_samples(uint8_t *samples, size_t count) {
    source s;
    ECC_TRY(ecc_check_buffer(samples, count));
    const ecc_status status = open_source(&s);
    for (size_t i = 0; status == ECC_OK && i < count; i++) {
        samples[i] = raw_sample(&s);
    }
    return ecc_conclude(close_source(&s, status), samples, count);
}

#endif
