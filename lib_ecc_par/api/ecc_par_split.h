/* Scalar multiplication, with the choice of how the cores share it.
 *
 * The calls of ecc_par.h already take the fastest way for each curve. These are constant-time and
 * wipe their secrets just as those do, and have the same conventions. Each links every split. */
#ifndef ECC_PAR_SPLIT_H
#define ECC_PAR_SPLIT_H

#include "ecc_par.h"

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* In the first four the workers last the whole multiplication. Only columns use more than 4 cores
 * (scheduled: 5 on XS2 and XS3). The two functions here give ECC_ERROR_CORES for any other value.
 */
typedef enum {
    ECC_SPLIT_COLUMNS = 1,            /* all the cores share the Comba columns of each product */
    ECC_SPLIT_STAGES = 2,             /* independent steps run side by side, then the cores meet */
    ECC_SPLIT_COLUMNS_AND_STAGES = 3, /* a stage's spare cores share its products, if that pays */
    ECC_SPLIT_SCHEDULED = 4,          /* a core waits only for the results that it needs */

    /* These have a `par` for each product or stage, which is slower. Only the functions of
     * ecc_par_study.h take them. */
    ECC_SPLIT_COLUMNS_FORKED = 5,
    ECC_SPLIT_STAGES_FORKED = 6,
    ECC_SPLIT_COLUMNS_AND_STAGES_FORKED = 7
} ecc_par_split;

/* ecc_scalar_mul(), by its own method. */
ECC_MUST_CHECK ecc_status ecc_par_split_scalar_mul(ecc_curve_id curve, uint8_t *result,
                                                   size_t result_size, const uint8_t *scalar,
                                                   size_t scalar_size, const uint8_t *point,
                                                   size_t point_size, ecc_par_split split,
                                                   unsigned cores);

/* The same by a Montgomery ladder: co-Z on prime curves, and Lopez-Dahab on binary ones. */
ECC_MUST_CHECK ecc_status ecc_par_split_ladder(ecc_curve_id curve, uint8_t *result,
                                               size_t result_size, const uint8_t *scalar,
                                               size_t scalar_size, const uint8_t *point,
                                               size_t point_size, ecc_par_split split,
                                               unsigned cores);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
