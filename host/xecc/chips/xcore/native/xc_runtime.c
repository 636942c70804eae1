/* par, channels, timers and select on pthreads, so that sanitizers can watch the XC that ships. */
#define _POSIX_C_SOURCE 200809L
#include "xc_runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { CORES = 8, CHANNEL_ENDS = 32, BUFFERED_WORDS = 2, NANOSECONDS_PER_TICK = 10 };

typedef struct {
    const struct __xc_task *task;
    const void *arguments;
} launch;

static void *run_task(void *data) {
    const launch *l = data;
    l->task->run(l->arguments);
    return NULL;
}

void __xc_par(const struct __xc_task *tasks, unsigned count, const void *arguments) {
    pthread_t threads[CORES];
    launch launches[CORES];
    if (count > CORES) {
        abort();
    }
    for (unsigned i = 1; i < count; i++) {
        launches[i] = (launch){tasks + i, arguments};
        if (pthread_create(threads + i, NULL, run_task, launches + i)) {
            abort();
        }
    }
    tasks[0].run(arguments);
    for (unsigned i = 1; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
}

struct __xc_end {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    unsigned words[BUFFERED_WORDS], sent, received;
    struct __xc_end *other;
};

void __xc_open(__xc_chanend *near, __xc_chanend *far, int streaming) {
    (void)streaming;
    struct __xc_end *ends = calloc(2, sizeof *ends);
    if (!ends) {
        abort();
    }
    for (int i = 0; i < 2; i++) {
        pthread_mutex_init(&ends[i].mutex, NULL);
        pthread_cond_init(&ends[i].changed, NULL);
        ends[i].other = ends + (1 - i);
    }
    *near = ends;
    *far = ends + 1;
}

void __xc_close(const __xc_chanend *near, const __xc_chanend *far, int streaming) {
    (void)streaming;
    const __xc_chanend ends[] = {*near, *far};
    for (int i = 0; i < 2; i++) {
        pthread_mutex_destroy(&ends[i]->mutex);
        pthread_cond_destroy(&ends[i]->changed);
    }
    free(*near);
}

void __xc_stream_out(__xc_chanend c, unsigned value) {
    struct __xc_end *to = c->other;
    pthread_mutex_lock(&to->mutex);
    while (to->sent - to->received == BUFFERED_WORDS) {
        pthread_cond_wait(&to->changed, &to->mutex);
    }
    to->words[to->sent++ % BUFFERED_WORDS] = value;
    pthread_cond_broadcast(&to->changed);
    pthread_mutex_unlock(&to->mutex);
}

unsigned __xc_stream_in(__xc_chanend c) {
    pthread_mutex_lock(&c->mutex);
    while (c->sent == c->received) {
        pthread_cond_wait(&c->changed, &c->mutex);
    }
    const unsigned value = c->words[c->received++ % BUFFERED_WORDS];
    pthread_cond_broadcast(&c->changed);
    pthread_mutex_unlock(&c->mutex);
    return value;
}

void __xc_chan_out(__xc_chanend c, unsigned value) {
    __xc_stream_out(c, value);
    (void)__xc_stream_in(c);
}

unsigned __xc_chan_in(__xc_chanend c) {
    const unsigned value = __xc_stream_in(c);
    __xc_stream_out(c, 0);
    return value;
}

unsigned __xc_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (unsigned)now.tv_sec * (1000000000U / NANOSECONDS_PER_TICK) +
           (unsigned)now.tv_nsec / NANOSECONDS_PER_TICK;
}

static const struct timespec nap = {0, 10000};

unsigned __xc_time_after(unsigned time) {
    unsigned now = __xc_time();
    for (; (int)(now - time) <= 0; now = __xc_time()) {
        nanosleep(&nap, NULL);
    }
    return now;
}

static __thread struct {
    __xc_chanend end;
    unsigned number;
} enabled[CHANNEL_ENDS];
static __thread unsigned enabled_count;

void __select_clear(void) {
    enabled_count = 0;
}

void __select_enable(__xc_chanend c, unsigned number) {
    if (enabled_count == CHANNEL_ENDS) {
        abort();
    }
    enabled[enabled_count].end = c;
    enabled[enabled_count++].number = number;
}

static int has_word(__xc_chanend c) {
    pthread_mutex_lock(&c->mutex);
    const int has = c->sent != c->received;
    pthread_mutex_unlock(&c->mutex);
    return has;
}

unsigned __xc_await(int has_time, unsigned time, int has_default) {
    for (;; nanosleep(&nap, NULL)) {
        for (unsigned i = 0; i < enabled_count; i++) {
            if (has_word(enabled[i].end)) {
                return enabled[i].number;
            }
        }
        if (has_time && (int)(__xc_time() - time) > 0) {
            return __XC_TIMER_EVENT;
        }
        if (has_default) {
            return 0;
        }
    }
}
