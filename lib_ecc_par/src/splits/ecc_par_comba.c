/* The shared columns of ecc_par_columns.h in portable C, which is the kernels' reference.
 *
 * The buffer holds the product's 2n words, and then two words of carry for each share but the last.
 * Those have room for n + 1 shares, and any more are left empty. */
#include "ecc_comba.h"
#include "ecc_par_columns.h"

/* The first c <= n columns have c (c + 1) / 2 word products, and the last ones mirror them. */
unsigned ecc_par_first_column(unsigned n, unsigned index, unsigned count) {
    const int is_high = 2 * index > count;
    const unsigned shares_outside = is_high ? count - index : index;
    unsigned columns = 0;
    while ((columns + 1) * (columns + 1) * count <= 2 * shares_outside * n * n) {
        columns++;
    }
    return !is_high ? columns : 2 * n - columns - (index < count);
}

/* Returns how many of `count` shares get any columns: no more than the buffer has carries for. */
static unsigned shares_used(const ecc_field *field, unsigned count) {
    return ecc_par_at_most(count, ecc_field_words(field) + 1);
}

void ecc_par_comba_share(const ecc_field *field, unsigned op, ecc_word *buffer, const ecc_fe a,
                         const ecc_fe b, unsigned index, unsigned count) {
    const unsigned n = ecc_field_words(field), used = shares_used(field, count);
    if (index < used) {
        const uint64_t carry = ecc_comba_columns(field, buffer, a, op == ECC_OP_SQR ? a : b,
                                                 ecc_par_first_column(n, index, used),
                                                 ecc_par_first_column(n, index + 1, used));
        if (index + 1 < used) {
            memcpy(buffer + (size_t)2 * (n + index), &carry, sizeof carry);
        }
    }
}

void ecc_par_comba_merge(const ecc_field *field, ecc_fe r, ecc_word *buffer, unsigned count) {
    const unsigned n = ecc_field_words(field), used = shares_used(field, count);
    for (unsigned index = 0; index + 1 < used; index++) {
        uint64_t carry;
        memcpy(&carry, buffer + (size_t)2 * (n + index), sizeof carry);
        ecc_comba_merge(field, buffer, ecc_par_first_column(n, index + 1, used), carry);
    }
    ecc_fe_reduce(field, r, buffer);
}

void ecc_par_comba_lead(const ecc_par_member *member, unsigned op, ecc_fe r, const ecc_fe a,
                        const ecc_fe b) {
    for (unsigned peer = 1; peer < member->sharers; peer++) {
        ecc_par_signal(member->links[peer]);
    }
    ecc_par_comba_share(member->field, op, member->products, a, b, 0, member->sharers);
    for (unsigned peer = 1; peer < member->sharers; peer++) {
        ecc_par_wait(member->links[peer]);
    }
    ecc_par_comba_merge(member->field, r, member->products, member->sharers);
}

void ecc_par_comba_help(const ecc_par_member *member, unsigned op, const ecc_fe a, const ecc_fe b) {
    ecc_par_wait(member->links[0]);
    ecc_par_comba_share(member->field, op, member->products, a, b, member->index, member->sharers);
    ecc_par_signal(member->links[0]);
}
