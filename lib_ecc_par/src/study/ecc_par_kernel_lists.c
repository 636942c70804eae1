/* Lists and single shares on a processor with scripts, which has no other use for either. */
#include "ecc_interpret.h"
#include "ecc_par_forked.h"
#include "ecc_par_lists.h"

#if ECC_CONF_STUDY && ECC_HAS_SCRIPTS

#define DECLARE(name, number) const void *const *ecc_##name##_forked_kernels(void);
ECC_FOR_EACH_FIELD(DECLARE)

/* Returns three kernels for share `index` of `count`: for a product, a square and the merge. */
static const void *const *forked_kernels(const ecc_field *field, unsigned index, unsigned count) {
#define FORKED(name, number)                                                                       \
    case number: return ecc_##name##_forked_kernels() + 3 * ecc_par_table_index(count, index);
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(FORKED) }
    return NULL;
}

void ecc_par_sum_share(const ecc_field *field, unsigned op, ecc_word *buffer, const ecc_fe a,
                       const ecc_fe b, unsigned index, unsigned count) {
    ecc_par_call(buffer, a, b, NULL, forked_kernels(field, index, count)[op - ECC_OP_MUL]);
}

void ecc_par_merge_shares(const ecc_field *field, ecc_fe r, ecc_word *buffer, unsigned count) {
    ecc_par_call(r, buffer, NULL, NULL, forked_kernels(field, 0, count)[2]);
}

/* The interpreter stops at each share, which is then taken here. No share has a peer. */
const ecc_step *ecc_par_run_list(const ecc_step *list, const ecc_par_member *member,
                                 uint8_t digit) {
    while (list->op != ECC_OP_END) {
        if (list->op < ECC_OP_MUL_SHARE || list->op > ECC_OP_MERGE) {
            list = ecc_interpret(member->field, list, member->registers, digit, member->links);
            continue;
        }
        const ecc_par_share s = ecc_par_read_share(member, list++);
        if (s.op == ECC_OP_REDUCE) {
            ecc_par_merge_shares(member->field, s.r, s.buffer, s.count);
        } else {
            ecc_par_sum_share(member->field, s.op, s.buffer, s.a, s.b, s.index, s.count);
        }
    }
    return list + 1;
}

#endif
