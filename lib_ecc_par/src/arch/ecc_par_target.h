/* What lib_ecc_par knows of the processor. Assembly includes this too, so it holds only macros. */
#ifndef ECC_PAR_TARGET_H
#define ECC_PAR_TARGET_H

#include "ecc_par_config.h"
#include "ecc_target.h"

/* This many cores take all of a tile's issue slots. With more, each only runs slower. */
#if defined(__XS1B__)
#define ECC_PAR_FULL_TILE 4
#else
#define ECC_PAR_FULL_TILE 5
#endif

/* Two cores gain by taking half of each round of SHA-256. */
#define ECC_PAR_HALVES_ROUNDS (ECC_PAR_FULL_TILE == 4)

/* The most cores of a team in which any two may signal each other. */
#if ECC_PAR_CONF_MAX_CORES < ECC_PAR_FULL_TILE
#define ECC_PAR_WIDEST ECC_PAR_CONF_MAX_CORES
#else
#define ECC_PAR_WIDEST ECC_PAR_FULL_TILE
#endif

/* The most cores for which stages are generated. */
#if ECC_PAR_WIDEST < 4
#define ECC_PAR_MOST_IN_A_STAGE ECC_PAR_WIDEST
#else
#define ECC_PAR_MOST_IN_A_STAGE 4
#endif

/* Whether a call can come to a team of so few, if its formula has a wider one. */
#define ECC_PAR_MAY_USE(cores) ((cores) >= ECC_PAR_CONF_MIN_CORES || (cores) == ECC_PAR_WIDEST)

#endif
