/* Three clients call a server at once, beside a task that has 48,000 deadlines a second. Each
 * result is checked against lib_ecc's. With AUDITED, the keys are marked as secret. */
#include <stdio.h>
#include <string.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

#include "ecc_par_server.h"
#include "xs1_secrets.h"

#ifndef WORK
#define WORK 240
#endif

enum { CLIENTS = 3, CORES = 4, PERIOD = XS1_TIMER_HZ / 48000 };

typedef struct {
    uint8_t key[32], point[65], secret[32], signature[64], u[32], shared[32];
} results;

static ecc_par_server the_server;
static results served[CLIENTS], direct;
static uint8_t entropy[CLIENTS][40];
static const uint8_t digest[32] = {1, 2, 3};
static volatile unsigned is_done;
static unsigned faults[CLIENTS + 1], deadlines, missed, hooked;

#if ECC_PAR_CONF_SERVER_HOOKS
#include <xcore/lock.h>

static lock_t own_lock;

void ecc_par_server_lock(ecc_par_server *s) {
    (void)s;
    lock_acquire(own_lock);
}

void ecc_par_server_unlock(ecc_par_server *s) {
    (void)s;
    lock_release(own_lock);
}

void ecc_par_server_wait(ecc_par_server *s) {
    chanend_check_end_token(s->answers);
    hooked++;
}
#endif

#ifdef AUDITED
#define SECRET(bytes) xs1_mark_secret(bytes, sizeof(bytes))
#define PUBLIC(bytes) xs1_mark_public(bytes, sizeof(bytes))
#else
#define SECRET(bytes) (void)(bytes)
#define PUBLIC(bytes) (void)(bytes)
#endif

/* Makes each call with CALL, and gives how many went wrong. */
#define ALL_CALLS(r, seed, count)                                                                  \
    SECRET(seed);                                                                                  \
    (count) += CALL(generate_key, ECC_P256, (r)->key, 32, (r)->point, 65, seed, 40) != ECC_OK;     \
    PUBLIC((r)->point);                                                                            \
    (count) += CALL(ecdh, ECC_P256, (r)->secret, 32, (r)->key, 32, (r)->point, 65) != ECC_OK;      \
    (count) += CALL(sign, ECC_P256, (r)->signature, 64, (r)->key, 32, digest, 32, ECC_SHA256,      \
                    NULL, 0) != ECC_OK;                                                            \
    PUBLIC((r)->signature);                                                                        \
    (count) += CALL(verify, ECC_P256, (r)->point, 65, digest, 32, (r)->signature, 64) != ECC_OK;   \
    (count) += CALL(verify, ECC_P256, (r)->point, 65, digest, 31, (r)->signature, 64) !=           \
               ECC_ERROR_SIGNATURE_MISMATCH;                                                       \
    (count) += CALL(x25519_public_key, (r)->u, 32, (r)->key, 32) != ECC_OK;                        \
    (count) += CALL(x25519, (r)->shared, 32, (r)->key, 32, digest, 32) != ECC_OK

DECLARE_JOB(serve, (unsigned));
DECLARE_JOB(ask, (unsigned));
DECLARE_JOB(ask_together, (void));
DECLARE_JOB(sample, (void));

void serve(unsigned cores) {
    faults[CLIENTS] += ecc_par_server_run(&the_server, cores) != ECC_OK;
}

void ask(unsigned index) {
#define CALL(name, ...) ecc_served_##name(__VA_ARGS__, &the_server)
    ALL_CALLS(served + index, entropy[index], faults[index]);
#undef CALL
}

void ask_together(void) {
    PAR_JOBS(PJOB(ask, (0)), PJOB(ask, (1)), PJOB(ask, (2)));
    faults[0] += ecc_par_server_stop(&the_server) != ECC_OK;
    is_done = 1;
}

/* Each period's work takes most of what a core is sure of while all eight run. */
void sample(void) {
    const hwtimer_t timer = hwtimer_alloc();
    for (uint32_t due = hwtimer_get_time(timer); !is_done; deadlines++) {
        due += PERIOD;
        for (volatile int i = 0; i < WORK; i++) {
        }
        missed += (int32_t)(get_reference_time() - due) > 0;
        (void)hwtimer_wait_until(timer, due);
    }
    hwtimer_free(timer);
}

static uint32_t ticks_to_make_a_key(int is_served) {
    const uint32_t start = get_reference_time();
    faults[0] += is_served ? ecc_served_generate_key(ECC_P256, direct.key, 32, direct.point, 65,
                                                     entropy[0], 40, &the_server)
                           : ecc_par_generate_key(ECC_P256, direct.key, 32, direct.point, 65,
                                                  entropy[0], 40, CORES);
    return get_reference_time() - start;
}

DECLARE_JOB(time_a_call, (uint32_t *));

void time_a_call(uint32_t *ticks) {
    *ticks = ticks_to_make_a_key(1);
    faults[0] += ecc_par_server_stop(&the_server) != ECC_OK;
}

/* A server that is not open or has stopped refuses, and leaves zeros. */
static unsigned is_refused(void) {
    memset(direct.u, 1, 32);
    return ecc_served_x25519(direct.u, 32, digest, 32, digest, 32, &the_server) ==
               ECC_ERROR_STATE &&
           direct.u[0] + direct.u[31] == 0;
}

int main(void) {
#if ECC_PAR_CONF_SERVER_HOOKS
    own_lock = lock_alloc();
#endif
    for (size_t i = 0; i < (size_t)CLIENTS * 40; i++) {
        entropy[i / 40][i % 40] = (uint8_t)(37 * i + 11);
    }
    unsigned wrong = !is_refused() + (ecc_par_server_open(&the_server) != ECC_OK);
    PAR_JOBS(PJOB(serve, (CORES)), PJOB(ask_together, ()), PJOB(sample, ()));
    wrong += !is_refused();
    ecc_par_server_close(&the_server);
    PUBLIC(served);
    PUBLIC(entropy);
#ifdef AUDITED
    xs1_check_wiped("the served calls");
#endif
    for (size_t i = 0; i < CLIENTS; i++) {
#define CALL(name, ...) ecc_##name(__VA_ARGS__)
        ALL_CALLS(&direct, entropy[i], wrong);
        PUBLIC(entropy);
#ifdef AUDITED
        xs1_mark_public(&direct, sizeof direct);
#endif
        wrong += memcmp(&direct, served + i, sizeof direct) != 0;
    }
    uint32_t through_server = 0;
    wrong += ecc_par_server_open(&the_server) != ECC_OK;
    PAR_JOBS(PJOB(serve, (CORES)), PJOB(time_a_call, (&through_server)));
    ecc_par_server_close(&the_server);
    const uint32_t alone = ticks_to_make_a_key(0);
    printf("%u wrong, %u of %u missed, %u hooked, %u ticks served, %u alone\n",
           wrong + faults[0] + faults[1] + faults[2] + faults[3], missed, deadlines, hooked,
           (unsigned)through_server, (unsigned)alone);
    return 0;
}
