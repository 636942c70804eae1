/* Turns the generated steps into the lists that the forked splits run (ecc_par_forked.h).
 *
 * The end of a `par` is all the order that they need, so every wait and signal is left out, and
 * with those go the opening and the closing. What is left of a core's script is one list for each
 * stage. Byte r of a list's ECC_OP_END is 1 if the core has a later stage. */
#ifndef ECC_PAR_FORKED_MACROS_H
#define ECC_PAR_FORKED_MACROS_H

#define ONLY_SPLITTABLE 1
#include "ecc_par_list_macros.h"

#undef WAIT
#undef SIGNAL
#undef BEGIN
#undef ONCE
#undef MEET

// clang-format off
#define WAIT(core)
#define SIGNAL(core)
#define BEGIN(fours)
#define ONCE
#define MEET {ECC_OP_END, 1, 0, 0},
// clang-format on

#endif
