/* Makes every script that teams run on one curve. It is included once for each curve.
 *
 * To share columns, the one-core steps are read twice more. The lead takes every step, and its
 * kernel for a product starts and awaits the helpers. A helper takes only its share of each
 * product. Both get their kernels from their ecc_par_member, so they serve any number of cores. */
// clang-format off
#include "ecc_par_scheduled_steps.h"
#include "ecc_par_staged_steps.h"

#undef ONLY_SPLITTABLE
#define ONLY_SPLITTABLE 1

#undef ROLE
#undef PRODUCT
#define ROLE _lead_
#define PRODUCT(operation, shape, ...) \
    LOAD_##shape(__VA_ARGS__) ldw r3, FRAME_MEMBER; ldw r4, r3[MEMBER_##operation]; bla r4;
#include "ecc_steps.h"

#undef ROLE
#undef PRODUCT
#undef STEP
#define ROLE _help_
#define PRODUCT(operation, shape, ...) \
    LOAD_##shape(__VA_ARGS__) ldw r3, FRAME_MEMBER; ldw r0, r3[MEMBER_PRODUCTS]; \
    ldw r4, r3[MEMBER_##operation]; WAIT(0) bla r4; SIGNAL(0)
#define STEP(...)
#include "ecc_steps.h"

/* The next curve's teams need these two as ecc_script.h has them. */
#undef ROLE
#undef STEP
#define ROLE _
#define STEP(...) __VA_ARGS__
// clang-format on
