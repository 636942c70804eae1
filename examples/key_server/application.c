/* Tile 0, in C with lib_xcore. One task makes a sample every 1/48,000 s. Another has each block of
 * samples signed, and prints it. The first never waits for the second, or for the key's tile. */
#include <stdio.h>
#include <stdlib.h>
#include <xcore/channel.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>
#include <xcore/select.h>

#include "ecc_hash.h"
#include "key_server.h"

enum { SAMPLE_HZ = 48000, BLOCK_SAMPLES = 480, BLOCKS = 4 };

/* One is filled while the other is signed. */
static uint8_t blocks[2][BLOCK_SAMPLES];
static unsigned missed;

DECLARE_JOB(sample, (chanend_t));
DECLARE_JOB(attest, (chanend_t, chanend_t));

/* A sample is late if the next one is due before it is done. A block is late if the one before it
 * has not been given back, since its buffer is the next to be filled. */
void sample(chanend_t attester) {
    const hwtimer_t timer = hwtimer_alloc();
    (void)s_chan_in_word(attester);
    const uint32_t start = hwtimer_get_time(timer);
    uint32_t count = 0, lent = 0;
    hwtimer_set_trigger_time(timer, start);
    SELECT_RES(CASE_GUARD_THEN(timer, count < BLOCKS * BLOCK_SAMPLES, tick),
               CASE_THEN(attester, given_back)) {
    tick:
        blocks[count / BLOCK_SAMPLES % 2][count % BLOCK_SAMPLES] = (uint8_t)(count * count >> 4);
        if (++count % BLOCK_SAMPLES == 0) {
            missed += lent++ > 0;
            s_chan_out_word(attester, (count - 1) / BLOCK_SAMPLES % 2);
        }
        const uint32_t next = start + count * (XS1_TIMER_HZ / 4000) / (SAMPLE_HZ / 4000);
        missed += (int32_t)(get_reference_time() - next) > 0;
        hwtimer_change_trigger_time(timer, next);
        continue;
    given_back:
        (void)s_chan_in_word(attester);
        if (--lent > 0 || count < BLOCKS * BLOCK_SAMPLES) {
            continue;
        }
        break;
    }
    hwtimer_free(timer);
}

static void check(uint32_t status) {
    if (status != ECC_OK) {
        printf("refused with status %u\n", (unsigned)status);
        exit(1);
    }
}

static void print(const char *label, const uint8_t *bytes, size_t size) {
    printf("%s ", label);
    while (size--) {
        putchar("0123456789abcdef"[*bytes >> 4]);
        putchar("0123456789abcdef"[*bytes++ & 15]);
    }
    putchar('\n');
}

void attest(chanend_t sampler, chanend_t key_tile) {
    uint8_t public_key[PUBLIC_KEY_SIZE], digest[DIGEST_SIZE], signature[SIGNATURE_SIZE];
    chan_out_word(key_tile, REQUEST_PUBLIC_KEY);
    check(chan_in_word(key_tile));
    chan_in_buf_byte(key_tile, public_key, sizeof public_key);
    print("key", public_key, sizeof public_key);
    s_chan_out_word(sampler, 0);
    for (int i = 0; i < BLOCKS; i++) {
        const uint8_t *block = blocks[s_chan_in_word(sampler)];
        check(ecc_hash(ECC_SHA256, digest, sizeof digest, block, BLOCK_SAMPLES));
        chan_out_word(key_tile, REQUEST_SIGNATURE);
        chan_out_buf_byte(key_tile, digest, sizeof digest);
        check(chan_in_word(key_tile));
        chan_in_buf_byte(key_tile, signature, sizeof signature);
        print("block", block, BLOCK_SAMPLES);
        print("signature", signature, sizeof signature);
        s_chan_out_word(sampler, 0);
    }
    chan_out_word(key_tile, REQUEST_STOP);
}

void application(chanend key_tile) {
    const streaming_channel_t between = s_chan_alloc();
    PAR_JOBS(PJOB(sample, (between.end_a)), PJOB(attest, (between.end_b, key_tile)));
    s_chan_free(between);
    printf("%u deadlines missed\n", missed);
    if (missed) {
        exit(1);
    }
}
