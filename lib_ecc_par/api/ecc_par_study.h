/* The methods of ecc_study.h on several cores. They need ECC_CONF_STUDY. But for the first two,
 * they are for comparison and not for shipping, and do not wipe their secrets. */
#ifndef ECC_PAR_STUDY_H
#define ECC_PAR_STUDY_H

#include "ecc_par_split.h"
#include "ecc_study.h"

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* These two do what ecc_par_split_scalar_mul() and ecc_par_split_ladder() do, in one of the three
 * forked splits. Any other split gives ECC_ERROR_CORES. A forked split is interpreted, on one core
 * too, so that its gain compares like with like. */
ECC_MUST_CHECK ecc_status ecc_par_study_forked_scalar_mul(ecc_curve_id curve, uint8_t *result,
                                                          size_t result_size, const uint8_t *scalar,
                                                          size_t scalar_size, const uint8_t *point,
                                                          size_t point_size, ecc_par_split split,
                                                          unsigned cores);
ECC_MUST_CHECK ecc_status ecc_par_study_forked_ladder(ecc_curve_id curve, uint8_t *result,
                                                      size_t result_size, const uint8_t *scalar,
                                                      size_t scalar_size, const uint8_t *point,
                                                      size_t point_size, ecc_par_split split,
                                                      unsigned cores);

/* Does what ecc_study_double_add_var() does, in any of the seven splits. */
ECC_MUST_CHECK ecc_status ecc_par_study_double_add_var(ecc_curve_id curve, uint8_t *result,
                                                       size_t result_size, const uint8_t *scalar,
                                                       size_t scalar_size, const uint8_t *point,
                                                       size_t point_size, ecc_par_split split,
                                                       unsigned cores);

/* Does what ecc_study_any_multiple_var() does, in any of the seven splits. */
ECC_MUST_CHECK ecc_status ecc_par_study_any_multiple_var(ecc_curve_id curve, uint8_t *result,
                                                         size_t result_size, const uint8_t *scalar,
                                                         size_t scalar_size, const uint8_t *point,
                                                         size_t point_size, ecc_par_split split,
                                                         unsigned cores);

/* ecc_study_gf163_product() with Comba's columns split, in one `par`. The comb is refused. */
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
