/* For test_kernels.py: one product whose columns are shared, in either way. */
#include "ecc_curve.h"
#include "ecc_par_columns.h"
#include "ecc_par_forked.h"

void shared_product_fork(void *job, unsigned cores);

typedef struct {
    ecc_par_team team;
    unsigned op;
    ecc_word *r;
    const ecc_word *a, *b;
} product;

void shared_product_task(void *job, unsigned index) {
    const product *p = job;
    const ecc_par_member *member = p->team.members + index;
    if (index == 0) {
        ecc_par_lead_product(member, p->op, p->r, p->a, p->b);
    } else {
        ecc_par_help_product(member, p->op, p->a, p->b);
    }
}

void shared_product(int number, ecc_word *r, const ecc_word *a, const ecc_word *b, unsigned op,
                    unsigned cores, int is_forked) {
    enum { GUARD = 0x5a5a5a5a, ROOM = ECC_PAR_BUFFER_ELEMENTS * ECC_FE_WORDS };
    ecc_word buffer[ROOM + 1];
    product p;
    p.op = op;
    p.r = r;
    p.a = a;
    p.b = b;
    for (unsigned i = 0; i <= ROOM; i++) {
        buffer[i] = GUARD;
    }
    ecc_par_columns_open(&p.team, &ecc_curve_in_rom(number)->field, NULL, buffer, cores);
    if (is_forked) {
        ecc_par_fork_product(p.team.members, op, r, a, b);
    } else {
        shared_product_fork(&p, cores);
    }
    ecc_par_team_close(&p.team);
    xassert(buffer[ROOM] == GUARD);
}
