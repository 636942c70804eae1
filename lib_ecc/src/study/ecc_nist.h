/* NIST's fast reduction (Albahri, algorithm 6.2), on a processor with scripts. It is there to be
 * timed beside Montgomery's, so its kernels come from the same generator. */
#ifndef ECC_NIST_H
#define ECC_NIST_H

#include "ecc_field.h"

#define ECC_DECLARE_NIST(name, number)                                                             \
    void ecc_##name##_nist_apply(ecc_word *r, const ecc_word *a, const void *b, unsigned op);
ECC_FOR_EACH_FIELD(ECC_DECLARE_NIST)

/* With ECC_OP_MUL, r = a * b mod p. With ECC_OP_REDUCE, r = a mod p, for an `a` of twice the words.
 * The numbers are plain, and not in Montgomery form.
 * In: a and b are below p and ECC_ALIGNED, or `a` is their product; and every enabled field has
 * the kernels `nist` in curves.toml. */
static inline void ecc_nist_apply(const ecc_field *field, ecc_word *r, const ecc_word *a,
                                  const ecc_word *b, unsigned op) {
#define ECC_CALL_NIST(name, number)                                                                \
    case number: ecc_##name##_nist_apply(r, a, b, op); break;
    switch (ecc_field_number(field)) { ECC_FOR_EACH_FIELD(ECC_CALL_NIST) }
}

#endif
