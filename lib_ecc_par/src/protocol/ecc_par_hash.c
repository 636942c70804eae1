/* A long message's whole blocks on several cores, and its two ends on one. */
#include "ecc_call.h"
#include "ecc_par.h"
#include "ecc_par_hashers.h"

ECC_WIPED(ecc_par_do_hash_update)
ecc_status ecc_par_do_hash_update(ecc_hash_context *context, const uint8_t *data, size_t size,
                                  unsigned cores) {
    ECC_TRY(ecc_par_fit_cores(&cores, ECC_PAR_LINKS_TO_LEAD));
    ECC_TRY(ecc_hash_check_update(context, data, size));
    const size_t block_size = ecc_sha_block_size(context->hash);
    const size_t head = (0 - context->bytes_low) & (block_size - 1);
    cores = ecc_par_hashers_for(context->hash, cores);
    if (size >= head + block_size && ECC_HAS_SHA_KERNELS && ECC_PAR_CONF_MAX_CORES > 1 &&
        cores > 1) {
        const size_t whole = (size - head) & (0 - block_size);
        ecc_sha_absorb(context, data, head);
        ecc_par_hash_blocks(context, data + head, whole, cores);
        data += head + whole;
        size -= head + whole;
    }
    ecc_sha_absorb(context, data, size);
    return ECC_OK;
}

ecc_status ecc_par_hash_update(ecc_hash_context *context, const uint8_t *data, size_t data_size,
                               unsigned cores) {
    ECC_RETURN_WIPED(ecc_par_do_hash_update, ECC_STACK_TO_HASH, (context, data, data_size, cores),
                     (uint8_t *)context, sizeof *context);
}
