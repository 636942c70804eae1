/* The Comba products of ecc_gf163.h, with a range of columns on each core. */
#ifndef ECC_PAR_GF163_H
#define ECC_PAR_GF163_H

#include "ecc_gf163.h"
#include "ecc_par_columns.h"

typedef struct {
    ecc_gf163_job job;
    unsigned cores;
    uint8_t bounds[ECC_PAR_CONF_MAX_CORES + 1];
    ecc_word carries[ECC_PAR_CONF_MAX_CORES];
} ecc_par_gf163;

/* Deals the product's columns out among the cores.
 * In: a prepared job for Comba's method, and 1 <= cores <= ECC_PAR_CONF_MAX_CORES. */
void ecc_par_gf163_share(ecc_par_gf163 *shared, unsigned cores);

/* Merges the carries between the ranges, and reduces.
 * In: ecc_par_gf163_task() has run for every core. */
void ecc_par_gf163_finish(ecc_par_gf163 *shared);

/* Sums every range in one `par`, and finishes. In: ecc_par_gf163_share() has dealt them. */
void ecc_par_gf163_multiply(ecc_par_gf163 *shared);

#endif
