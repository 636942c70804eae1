/* The parsers' sources, for harnesses that CBMC tries on every input at once. A build has one
 * curve, CURVE. Memory that nothing has written holds any bytes.
 *
 * The conversions between bytes and words are left to each harness, as a solver is slow to follow
 * them at an unknown size. The portable ones are here under other names, and conversions.c proves
 * what the harnesses take them to do. */
#ifndef PROOF_LIBRARY_H
#define PROOF_LIBRARY_H

// NOLINTBEGIN(bugprone-suspicious-include)
#include "curve/ecc_scalar.c"
#include "field/ecc_field.c"
#include "generated/ecc_curve_constants.c"
#include "protocol/ecc_der.c"
#include "protocol/ecc_encoding.c"

/* Borrows, and counts that end below zero, wrap on purpose. */
#pragma CPROVER check push
#pragma CPROVER check disable "unsigned-overflow"
#include "arch/portable/ecc_arch_portable.c"
#define ecc_words_from_bytes portable_from_bytes
#define ecc_words_to_bytes portable_to_bytes
#include "field/ecc_words.c"
#undef ecc_words_from_bytes
#undef ecc_words_to_bytes
#pragma CPROVER check pop
// NOLINTEND(bugprone-suspicious-include)

/* The second is for any DER: a header of 3 bytes, and for each INTEGER one of 2 and a sign. */
enum { RAW_SIZE = 2 * ORDER_SIZE, DER_ROOM = RAW_SIZE + 9 };

int nondet_int(void);
size_t nondet_size(void);
ecc_word nondet_word(void);

#define PROVE(condition) __CPROVER_assert(condition, #condition)
/* It must fail. That shows that the inputs which lead here have not been assumed away. */
#define REACH() __CPROVER_assert(0, "reached")

/* A curve is copied whole, so that CBMC still knows its sizes as constants. */
void *memcpy(void *to, const void *from, size_t size) {
    if (size == sizeof(ecc_curve)) {
        *(ecc_curve *)to = *(const ecc_curve *)from;
        return to;
    }
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
    return to;
}

/* It only clears the output of a call that fails, which no harness then reads. */
void *memset(void *to, int value, size_t size) {
    PROVE(value == 0 && __CPROVER_w_ok(to, size));
    return to;
}

#endif
