/* Links, over which two cores signal each other. Stores made before a signal are seen after the
 * wait for it. A waiting core pauses, and takes no slots from other tasks. */
#ifndef ECC_PAR_LINK_H
#define ECC_PAR_LINK_H

#include "ecc_arch.h"

#if ECC_XCORE
typedef unsigned ecc_par_link; /* one end of a channel */
#else
typedef struct ecc_par_link_end *ecc_par_link;
#endif

/* Traps if the tile has no channel ends left, as a `chan` would. xcc's linker rules that out. */
void ecc_par_link_open(ecc_par_link *a, ecc_par_link *b);
/* In: every signal has been waited for. */
void ecc_par_link_close(ecc_par_link a, ecc_par_link b);

void ecc_par_signal(ecc_par_link link);
void ecc_par_wait(ecc_par_link link);

#endif
