/* ecc_par_lists.h for a processor with scripts, which has no other use for lists. */
#include "ecc_par_lists.h"

#if ECC_CONF_STUDY && ECC_HAS_SCRIPTS

#include "ecc_par_listed.h"
#include "ecc_par_take_step.h"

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
