/* What the generated lists of the study's groups need beyond ecc_par_list_macros.h. Those are never
 * scripts, so each step stands as its four numbers, and a core has one list for all of a group. */
#ifndef ECC_PAR_GROUP_MACROS_H
#define ECC_PAR_GROUP_MACROS_H

#include "ecc_par_list_macros.h"

/* There are thousands of these: a wait FOR a core, and a signal TO one. */
#define FOR WAIT
#define TO SIGNAL

/* A group's NAME already says which families it is for. */
#undef TABLE_NAME
#define TABLE_NAME NAME

/* IF_N keeps a table's entries for a team of N, if this build has teams so large. */
#if ECC_PAR_TEAM_CORES >= 2
#define IF_2(...) __VA_ARGS__
#else
#define IF_2(...)
#endif
#if ECC_PAR_TEAM_CORES >= 3
#define IF_3(...) __VA_ARGS__
#else
#define IF_3(...)
#endif
#if ECC_PAR_TEAM_CORES >= 4
#define IF_4(...) __VA_ARGS__
#else
#define IF_4(...)
#endif

#endif
