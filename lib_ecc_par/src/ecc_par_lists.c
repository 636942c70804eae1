#include "ecc_par_lists.h"
#include "ecc_par_columns.h"

#if ECC_CONF_STUDY || !ECC_HAS_SCRIPTS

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
    if (work.op < ECC_OP_MEET) {
        ecc_take_step(member->field, &work, member->registers, digit);
    } else if (work.op >= ECC_OP_SHARE && kind == MERGE) {
        ecc_par_merge_shares(member->field, operand(member, work.r), buffer(member, work.a), count);
    } else if (work.op >= ECC_OP_SHARE) {
        ecc_par_sum_share(member->field, ECC_OP_MUL + kind, buffer(member, work.r),
                          operand(member, work.a), operand(member, work.b), index, count);
    }
    return ecc_par_next_step(step);
}

#endif

#if !ECC_HAS_SCRIPTS

static void share_products(const ecc_step *step, const ecc_par_member *member, uint8_t digit) {
    for (; step->op != ECC_OP_END; step++) {
        const ecc_word *a = operand(member, step->a), *b = operand(member, step->b);
        if (ecc_par_can_share(member->field, step->op)) {
            member->index ? ecc_par_help_product(member, step->op, a, b)
                          : ecc_par_lead_product(member, step->op, operand(member, step->r), a, b);
        } else if (member->index == 0) {
            ecc_take_step(member->field, step, member->registers, digit);
        }
    }
}

/* Returns the next list. */
static const ecc_step *run_list(const ecc_step *step, const ecc_par_member *member, uint8_t digit) {
    while (step->op != ECC_OP_END) {
        const ecc_step peers = step->op & ECC_OP_HAS_PEERS ? step[1] : (ecc_step){0, 0, 0, 0};
        for (unsigned left = 256U * peers.r + peers.op; left; left >>= 4) {
            ecc_par_wait(member->links[left % 16 - 1]);
        }
        step = ecc_par_take_step(member, step, digit);
        for (unsigned left = 256U * peers.b + peers.a; left; left >>= 4) {
            ecc_par_signal(member->links[left % 16 - 1]);
        }
    }
    return step + 1;
}

void ecc_par_run_lists(ecc_par_script script, const ecc_par_member *member, const uint8_t *digits,
                       unsigned runs) {
    if (member->sharers) {
        for (unsigned run = 0; run < runs; run++) {
            share_products(script, member, digits[run]);
        }
        return;
    }
    const ecc_step *body = run_list(script, member, 0), *closing = run_list(body, member, *digits);
    for (unsigned run = 1; run < runs; run++) {
        (void)run_list(body, member, digits[run]);
    }
    (void)run_list(closing, member, 0);
}

#elif ECC_CONF_STUDY

#define DECLARE(name, number)                                                                      \
    const ecc_step *ecc_##name##_run_signalling(const ecc_step *, ecc_word *, const uint8_t *,     \
                                                unsigned, const ecc_par_link *);
ECC_FOR_EACH_FIELD(DECLARE)

static const ecc_step *run_list(const ecc_step *list, const ecc_par_member *member,
                                const uint8_t *digits, unsigned runs) {
#define CALL(name, number)                                                                         \
    case number:                                                                                   \
        return ecc_##name##_run_signalling(list, member->registers, digits, runs, member->links);
    if (list->op != ECC_OP_END) {
        switch (ecc_field_number(member->field)) { ECC_FOR_EACH_FIELD(CALL) }
    }
    return list + 1;
}

/* Beside scripts only the groups come here, and they share no columns. */
void ecc_par_run_lists(ecc_par_script script, const ecc_par_member *member, const uint8_t *digits,
                       unsigned runs) {
    const ecc_step *body = run_list(script, member, digits, 1);
    (void)run_list(run_list(body, member, digits, runs), member, digits, 1);
}

#endif
