/* What a team adds to lib_ecc's list interpreter: waits, signals and shared columns. */
#include "ecc_par_lists.h"
#include "ecc_par_relay.h"

#if !ECC_HAS_SCRIPTS

/* Sums one share of a product into its buffer, or merges the shares into the result. */
static void take_share(const ecc_par_member *member, const ecc_step *step) {
    const ecc_par_share s = ecc_par_read_share(member, step);
    if (s.op == ECC_OP_REDUCE) {
        ecc_par_comba_merge(member->field, s.r, s.buffer, s.count);
    } else {
        ecc_par_comba_share(member->field, s.op, s.buffer, s.a, s.b, s.index, s.count);
    }
}

/* Takes this core's part of a one-core step, in a team that shares every product. The lead takes
 * all the other steps alone. */
static void take_part(const ecc_par_member *member, const ecc_step *step, uint8_t digit) {
    const ecc_field *field = member->field;
    const ecc_word *a = ecc_register(field, member->registers, step->a);
    const ecc_word *b = ecc_register(field, member->registers, step->b);
    if (!ecc_par_can_share(field, step->op)) {
        if (member->index == 0) {
            ecc_take_step(field, step, member->registers, digit);
        }
    } else if (member->index == 0) {
        ecc_par_comba_lead(member, step->op, ecc_register(field, member->registers, step->r), a, b);
    } else {
        ecc_par_comba_help(member, step->op, a, b);
    }
}

const ecc_step *ecc_par_run_list(const ecc_step *list, const ecc_par_member *member,
                                 uint8_t digit) {
    for (; list->op != ECC_OP_END; list++) {
        const unsigned peer = (unsigned)list->op >> ECC_PEER_SHIFT;
        ecc_step step = *list;
        step.op &= (1U << ECC_PEER_SHIFT) - 1;
        if (step.op == ECC_OP_SIGNAL) {
            ecc_par_signal(member->links[peer - 1]);
            continue;
        }
        if (peer) {
            ecc_par_wait(member->links[peer - 1]);
        }
        if (step.op > ECC_OP_SIGNAL) {
            take_share(member, &step);
        } else if (step.op == ECC_OP_HAND_OVER) {
            ecc_par_relay_offer(member->relay, member->registers,
                                (unsigned)step.b * member->field->words);
        } else if (member->sharers) {
            take_part(member, &step, digit);
        } else if (step.op != ECC_OP_NOTHING) {
            ecc_take_step(member->field, &step, member->registers, digit);
        }
    }
    return list + 1;
}

/* Here a script is three lists in a row: an opening, a body that repeats, and a closing. A team
 * that shares every product runs a one-core list, which is only a body. */
void ecc_par_run_script(ecc_par_script script, const ecc_par_member *member, const uint8_t *digits,
                        unsigned runs) {
    const ecc_step *body = member->sharers ? script : ecc_par_run_list(script, member, 0);
    const ecc_step *closing = body;
    for (unsigned run = 0; run < runs; run++) {
        closing = ecc_par_run_list(body, member, digits ? digits[run] : 0);
    }
    if (!member->sharers) {
        (void)ecc_par_run_list(closing, member, 0);
    }
}

#endif
