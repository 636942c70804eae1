/* The division steps of ecc_arch.h for polynomials, in C. */
#include "ecc_arch.h"

#if !ECC_HAS_OWN_DIVISION

/* Each row starts as 1 at bit 31 and moves down with g, so after 16 steps it has reached bit 15. */
int32_t ecc_poly_steps(int32_t minus_delta, uint32_t f, uint32_t g, uint32_t matrix[4]) {
    uint32_t eta = (uint32_t)minus_delta, u = (uint32_t)1 << 31, v = 0, q = 0, r = u;
    f >>= 16;
    g >>= 16;
    for (int step = 0; step < ECC_POLY_STEPS; step++) {
        /* An odd g gains f, and, if delta > 0, hands its old value over to f. */
        const uint32_t odd = ecc_opaque(0 - (g & 1)), swap = odd & ecc_opaque(0 - (eta >> 31));
        g ^= odd & f;
        q ^= odd & u;
        r ^= odd & v;
        f ^= swap & g;
        u ^= swap & q;
        v ^= swap & r;
        g >>= 1;
        q >>= 1;
        r >>= 1;
        eta = (eta ^ swap) + ~swap; /* delta becomes 1 - delta, or 1 + delta */
    }
    matrix[0] = u;
    matrix[1] = v;
    matrix[2] = q;
    matrix[3] = r;
    return (int32_t)eta;
}

/* The entry has 17 bits, one more than ecc_clmul16() takes. */
static uint32_t product(uint32_t entry, uint32_t limb) {
    return ecc_clmul16(entry >> 15 & 0xffff, limb >> 16) ^ (limb & ecc_opaque(0 - (entry >> 31)));
}

void ecc_poly_transform(ecc_poly_row *rows, unsigned count, const uint32_t matrix[4]) {
    uint32_t x = 0, y = 0;
    for (unsigned i = 1; i <= count; i++, x >>= 16, y >>= 16) {
        x ^= product(matrix[0], rows[i].x) ^ product(matrix[1], rows[i].y);
        y ^= product(matrix[2], rows[i].x) ^ product(matrix[3], rows[i].y);
        rows[i - 1] = (ecc_poly_row){x << 16, y << 16};
    }
    rows[count] = (ecc_poly_row){x << 16, y << 16};
}

#endif
