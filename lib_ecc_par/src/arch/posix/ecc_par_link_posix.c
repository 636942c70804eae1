/* Links between pthreads, for native tests. Each direction has its own mutex, so that a sanitizer
 * sees no more ordering between threads than the signals give. */
#include "ecc_par_link.h"

#if !ECC_XCORE

#include <pthread.h>
#include <stdlib.h>

struct ecc_par_link_end {
    pthread_mutex_t mutex;
    pthread_cond_t arrived;
    unsigned pending;
    ecc_par_link other;
};

unsigned ecc_par_count_free_workers(unsigned wanted) {
    return wanted;
}

unsigned ecc_par_count_free_ends(unsigned wanted) {
    return wanted;
}

/* Returns an end with no signal pending and no other end yet. It aborts if there is no memory. */
static ecc_par_link new_end(void) {
    ecc_par_link end = calloc(1, sizeof *end);
    if (!end || pthread_mutex_init(&end->mutex, NULL) || pthread_cond_init(&end->arrived, NULL)) {
        abort();
    }
    return end;
}

/* Frees an end. In: every signal to it has been waited for. */
static void delete_end(ecc_par_link end) {
    xassert(end->pending == 0);
    pthread_mutex_destroy(&end->mutex);
    pthread_cond_destroy(&end->arrived);
    free(end);
}

void ecc_par_link_open(ecc_par_link *a, ecc_par_link *b) {
    *a = new_end();
    *b = new_end();
    (*a)->other = *b;
    (*b)->other = *a;
}

void ecc_par_link_close(ecc_par_link a, ecc_par_link b) {
    delete_end(a);
    delete_end(b);
}

void ecc_par_signal(ecc_par_link link) {
    ecc_par_link to = link->other;
    pthread_mutex_lock(&to->mutex);
    to->pending++;
    pthread_cond_signal(&to->arrived);
    pthread_mutex_unlock(&to->mutex);
}

void ecc_par_wait(ecc_par_link link) {
    pthread_mutex_lock(&link->mutex);
    while (link->pending == 0) {
        pthread_cond_wait(&link->arrived, &link->mutex);
    }
    link->pending--;
    pthread_mutex_unlock(&link->mutex);
}

/* A lock is an end of which only the mutex is used. */
ecc_par_lock ecc_par_lock_open(void) {
    return new_end();
}

void ecc_par_lock_close(ecc_par_lock lock) {
    delete_end(lock);
}

void ecc_par_lock_take(ecc_par_lock lock) {
    pthread_mutex_lock(&lock->mutex);
}

void ecc_par_lock_give(ecc_par_lock lock) {
    pthread_mutex_unlock(&lock->mutex);
}

#endif
