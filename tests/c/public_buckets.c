/* Multiplies a point by ecc_par_public_buckets.h on four threads, on a curve whose elements the
 * test gives. test_verification.py builds it into a copy of lib_ecc_par. */
#include <pthread.h>

#include "ecc_par_public_buckets.h"

typedef struct {
    ecc_par_public_buckets *buckets;
    unsigned index;
} member;

static void *double_all(void *argument) {
    const member *m = argument;
    ecc_par_public_buckets_double(m->buckets, m->index);
    return NULL;
}

/* p = k * p, where p is affine. Infinity becomes (0, 0, 1). */
void multiply_by_buckets(int number, const ecc_word *elements, ecc_point *p, const ecc_scalar k) {
    ecc_curve curve = *ecc_curve_in_rom(number);
    ecc_par_public_buckets buckets;
    pthread_t threads[ECC_PAR_CHAIN_CORES];
    member members[ECC_PAR_CHAIN_CORES];
    curve.elements = elements;
    ecc_par_public_buckets_begin(&buckets, &curve, p);
    for (unsigned i = 0; i < ECC_PAR_CHAIN_CORES; i++) {
        members[i] = (member){&buckets, i};
        pthread_create(threads + i, NULL, double_all, members + i);
    }
    ecc_par_public_buckets_fill_var(&buckets, k);
    for (unsigned i = 0; i < ECC_PAR_CHAIN_CORES; i++) {
        pthread_join(threads[i], NULL);
    }
    ecc_par_public_buckets_end(&buckets, p, 4);
    ecc_point_normalise(&curve, p);
}
