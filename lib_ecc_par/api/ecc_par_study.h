/* Scalar multiplication split across cores in each of the published ways, for comparison.
 * Do not ship these: they do not wipe their secrets. They need ECC_CONF_STUDY. */
#ifndef ECC_PAR_STUDY_H
#define ECC_PAR_STUDY_H

#include "ecc_par.h"
#include "ecc_study.h"

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

typedef enum {
    ECC_SPLIT_COLUMNS = 1,            /* the Comba columns of each product, in one `par` */
    ECC_SPLIT_STAGES = 2,             /* one `par` for each stage of independent operations */
    ECC_SPLIT_COLUMNS_AND_STAGES = 3, /* cores that a stage leaves over share its products */
    ECC_SPLIT_SCHEDULED = 4           /* workers that follow a schedule, as in ecc_par.h */
} ecc_par_split;

/* ecc_scalar_mul(), ecc_study_ladder() and ecc_study_double_add_var(), split in that way. */
ECC_MUST_CHECK ecc_status ecc_par_study_scalar_mul(ecc_curve_id curve, uint8_t *result,
                                                   size_t result_size, const uint8_t *scalar,
                                                   size_t scalar_size, const uint8_t *point,
                                                   size_t point_size, ecc_par_split split,
                                                   unsigned cores);
ECC_MUST_CHECK ecc_status ecc_par_study_ladder(ecc_curve_id curve, uint8_t *result,
                                               size_t result_size, const uint8_t *scalar,
                                               size_t scalar_size, const uint8_t *point,
                                               size_t point_size, ecc_par_split split,
                                               unsigned cores);
ECC_MUST_CHECK ecc_status ecc_par_study_double_add_var(ecc_curve_id curve, uint8_t *result,
                                                       size_t result_size, const uint8_t *scalar,
                                                       size_t scalar_size, const uint8_t *point,
                                                       size_t point_size, ecc_par_split split,
                                                       unsigned cores);

/* ecc_study_any_multiple_var(), likewise. */
ECC_MUST_CHECK ecc_status ecc_par_study_any_multiple_var(ecc_curve_id curve, uint8_t *result,
                                                         size_t result_size, const uint8_t *scalar,
                                                         size_t scalar_size, const uint8_t *point,
                                                         size_t point_size, ecc_par_split split,
                                                         unsigned cores);

/* ecc_study_gf163_product() with Comba's columns split. The comb is refused. */
ECC_MUST_CHECK ecc_status ecc_par_study_gf163_product(uint8_t *result, size_t result_size,
                                                      const uint8_t *a, size_t a_size,
                                                      const uint8_t *b, size_t b_size,
                                                      ecc_study_product method, unsigned cores);

/* ecc_study_follow() with each group scheduled, on up to 4 cores. */
ECC_MUST_CHECK ecc_status ecc_par_study_follow(ecc_curve_id curve, uint8_t *result,
                                               size_t result_size, const ecc_study_chain *chain,
                                               const uint8_t *point, size_t point_size,
                                               unsigned cores);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

#endif
