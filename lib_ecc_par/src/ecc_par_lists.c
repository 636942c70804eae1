#include "ecc_par_lists.h"
#include "ecc_par_columns.h"

#if !ECC_HAS_SCRIPTS

#include "ecc_par_take_step.h"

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

#endif
