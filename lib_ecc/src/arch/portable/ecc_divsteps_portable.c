/* The division steps of ecc_arch.h, in C. */
#include "ecc_arch.h"

#if !ECC_HAS_OWN_DIVISION

int32_t ecc_divsteps(int32_t zeta, uint32_t f, uint32_t g, int32_t matrix[4]) {
    uint32_t z = (uint32_t)zeta, u = 1, v = 0, q = 0, r = 1;
    for (int step = 0; step < ECC_DIVSTEPS; step++) {
        /* An odd g gains f, or, if delta > 0, loses f and hands its old value over to f. */
        const uint32_t odd = ecc_opaque(g & 1), swap = ecc_opaque(odd & z >> 31);
        const uint32_t sign = odd - 2 * swap; /* 0, 1 or -1 */
        g += sign * f;
        q += sign * u;
        r += sign * v;
        f += swap * g; /* f + (g - f) is the old g */
        u = 2 * (u + swap * q);
        v = 2 * (v + swap * r);
        g >>= 1;
        z = (z ^ (0 - swap)) - 1; /* zeta - 1, or on a swap -zeta - 2 */
    }
    matrix[0] = (int32_t)u;
    matrix[1] = (int32_t)v;
    matrix[2] = (int32_t)q;
    matrix[3] = (int32_t)r;
    return (int32_t)z;
}

/* Returns factors[0] * x + factors[1] * y, for the limbs of one row. */
static int64_t dot(const int32_t factors[2], const ecc_limb_row *row) {
    return ecc_signed_product(factors[0], row->x) + ecc_signed_product(factors[1], row->y);
}

/* Does the work of ecc_limbs_transform_mod(), or of ecc_limbs_transform() if `multiples` is NULL.
 * The division by 2^30 is the move of each limb down one row. */
static void transform(ecc_limb_row *rows, unsigned count, const int32_t *matrix,
                      const int32_t *multiples) {
    const uint32_t mask = ((uint32_t)1 << ECC_DIVSTEPS) - 1;
    int64_t x = 0, y = 0;
    for (unsigned i = 1; i <= count; i++, x >>= ECC_DIVSTEPS, y >>= ECC_DIVSTEPS) {
        x += dot(matrix, rows + i);
        y += dot(matrix + 2, rows + i);
        if (multiples) {
            x += ecc_signed_product(multiples[0], rows[i].m);
            y += ecc_signed_product(multiples[1], rows[i].m);
        }
        rows[i - 1].x = (int32_t)((uint32_t)x & mask);
        rows[i - 1].y = (int32_t)((uint32_t)y & mask);
    }
    rows[count].x = (int32_t)x;
    rows[count].y = (int32_t)y;
}

void ecc_limbs_transform(ecc_limb_row *rows, unsigned count, const int32_t matrix[4]) {
    transform(rows, count, matrix, NULL);
}

void ecc_limbs_transform_mod(ecc_limb_row *rows, unsigned count, const int32_t matrix[4],
                             const int32_t multiples[2]) {
    transform(rows, count, matrix, multiples);
}

#endif
