/* Streams raw samples of the ring oscillator to standard output, a byte each, for you to assess.
 *
 * NIST SP 800-90B asks for a million in a row, which take 200 s, and for a thousand from each of a
 * thousand restarts. Its estimator for data that is not IID gives the entropy of a sample, H. Then
 * ECC_CONF_RING_SAMPLES_PER_BIT must be at least 1 / H, for the worst of your boards, temperatures
 * and supplies, with your own application running. */
#include <unistd.h>

#include "ecc_random.h"

#ifndef SAMPLES
#define SAMPLES 1000000
#endif

/* The oscillator rests while a batch is written, so large ones keep more samples in a row. */
enum { BATCH = 20000 };

int main(void) {
    static uint8_t samples[BATCH];
    for (size_t left = SAMPLES, size; left > 0; left -= size) {
        size = left < BATCH ? left : BATCH;
        if (ecc_ring_samples(samples, size) != ECC_OK || write(1, samples, size) != (ssize_t)size) {
            return 1;
        }
    }
    return 0;
}
