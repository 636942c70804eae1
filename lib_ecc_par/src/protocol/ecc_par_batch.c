/* Many signatures, one to a core. Each takes about as long as the next, so they are dealt in turn.
 */
#include "ecc_call.h"
#include "ecc_curve.h"
#include "ecc_par.h"
#include "ecc_par_fork.h"

typedef struct {
    ecc_curve_id curve;
    ecc_status *statuses;
    const ecc_par_signed_digest *items;
    size_t count;
    unsigned cores;
} batch_job;

/* Verifies the items `index`, `index` + cores and so on, and writes the status of each. */
void ecc_par_batch_task(void *job, unsigned index) {
    const batch_job *j = job;
    for (size_t i = index; i < j->count; i += j->cores) {
        const ecc_par_signed_digest *item = j->items + i;
        j->statuses[i] = ecc_verify(j->curve, item->public_key, item->public_key_size, item->digest,
                                    item->digest_size, item->signature, item->signature_size);
    }
}

/* Checks what all the items share, and lowers *cores to as many as are free. */
static ecc_status check_batch(ecc_curve_id curve, const ecc_par_signed_digest *items, size_t count,
                              unsigned *cores) {
    ECC_TRY(ecc_par_fit_cores(cores, ECC_PAR_NO_LINKS));
    ECC_TRY(ecc_check_buffer(items, count));
    return ecc_curve_in_rom((int)curve) ? ECC_OK : ECC_ERROR_CURVE;
}

ecc_status ecc_par_verify_batch(ecc_curve_id curve, ecc_status *statuses,
                                const ecc_par_signed_digest *items, size_t count, unsigned cores) {
    ECC_TRY(ecc_check_buffer(statuses, count));
    const ecc_status refusal = check_batch(curve, items, count, &cores);
    if (refusal != ECC_OK) {
        /* Zeros, which a failed call leaves elsewhere, would read here as ECC_OK. */
        for (size_t i = 0; i < count; i++) {
            statuses[i] = refusal;
        }
        return refusal;
    }
    batch_job job = {curve, statuses, items, count, cores};
    ecc_par_fork_batch(&job, job.cores);
    for (size_t i = 0; i < count; i++) {
        ECC_TRY(statuses[i]);
    }
    return ECC_OK;
}
