/* Defines ecc_par_take_step(). One file of a build includes this. */
#include "ecc_fe25519.h"
#include "ecc_par_columns.h"
#include "ecc_par_lists.h"

static ecc_word *operand(const ecc_par_member *member, unsigned index) {
    return ecc_register(member->field, member->registers, index);
}

static ecc_word *buffer(const ecc_par_member *member, unsigned index) {
    return ecc_register(member->field, member->products, index * ECC_PAR_BUFFER_ELEMENTS);
}

const ecc_step *ecc_par_take_step(const ecc_par_member *member, const ecc_step *step,
                                  uint8_t digit) {
    enum { MERGE = 2 };
    ecc_step work = *step;
    work.op %= ECC_OP_HAS_PEERS;
    const unsigned kind = work.op >> 4 & 3U, count = (work.op >> 2 & 3U) + 1, index = work.op & 3U;
    if (ECC_USES_25519 && !ECC_HAS_SCRIPTS && !member->field) {
        ecc_25519_take_step(&work, (ecc_fe25519 *)(void *)member->registers, digit);
    } else if (work.op < ECC_OP_MEET) {
        ecc_take_step(member->field, &work, member->registers, digit);
    } else if (work.op >= ECC_OP_SHARE && kind == MERGE) {
        ecc_par_merge_shares(member->field, operand(member, work.r), buffer(member, work.a), count);
    } else if (work.op >= ECC_OP_SHARE) {
        ecc_par_sum_share(member->field, ECC_OP_MUL + kind, buffer(member, work.r),
                          operand(member, work.a), operand(member, work.b), index, count);
    }
    return ecc_par_next_step(step);
}
