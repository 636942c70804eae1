/* Links, over which two cores signal each other. Stores made before a signal are seen after the
 * wait for it. A waiting core pauses, and takes no slots from other tasks. */
#ifndef ECC_PAR_LINK_H
#define ECC_PAR_LINK_H

#include "ecc_arch.h"

#if ECC_XCORE
typedef unsigned ecc_par_link; /* one end of a channel */
typedef unsigned ecc_par_lock;
#else
typedef struct ecc_par_link_end *ecc_par_link;
typedef struct ecc_par_link_end *ecc_par_lock;
#endif

/* How many of `wanted` more cores a `par` could start now, with what each of them claims. */
unsigned ecc_par_count_free_workers(unsigned wanted);
/* How many of `wanted` channel ends are free now. In: wanted <= 20. */
unsigned ecc_par_count_free_ends(unsigned wanted);

/* In: two channel ends are free. It traps if they are not, as a `chan` would. */
void ecc_par_link_open(ecc_par_link *a, ecc_par_link *b);
/* In: every signal has been waited for. */
void ecc_par_link_close(ecc_par_link a, ecc_par_link b);

/* Sends one signal to the core at the other end of the link. */
void ecc_par_signal(ecc_par_link link);

/* Pauses until a signal has come from the other end, and takes it. All that the sender wrote before
 * that signal is then visible. */
void ecc_par_wait(ecc_par_link link);

/* A lock, for which any number of cores can pause. The first function returns 0 if none is free. */
ecc_par_lock ecc_par_lock_open(void);
void ecc_par_lock_close(ecc_par_lock lock);
void ecc_par_lock_take(ecc_par_lock lock);
void ecc_par_lock_give(ecc_par_lock lock);

#endif
