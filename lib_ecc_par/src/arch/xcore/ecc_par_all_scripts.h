/* Every script of one curve. It is included once for each.
 *
 * To share columns, the one-core scripts are read twice more. The lead takes every step, and its
 * kernel for a product starts and awaits the helpers. A helper takes only its share of each
 * product. Both get their kernels from their ecc_par_member, so they serve any number of cores. */
// clang-format off
#include "ecc_par_scripts.h"

#undef SHARES_PRODUCTS
#define SHARES_PRODUCTS 1

#undef ROLE
#undef PRODUCT
#define ROLE _lead_
#define PRODUCT(kernel, arguments) \
    arguments ldw r3, FRAME_MEMBER; ldw r4, r3[MEMBER_##kernel]; bla r4;
#include "ecc_scripts.h"

#undef ROLE
#undef PRODUCT
#undef STEP
#define ROLE _help_
#define PRODUCT(kernel, arguments) \
    arguments ldw r3, FRAME_MEMBER; ldw r0, r3[MEMBER_PRODUCTS]; ldw r4, r3[MEMBER_##kernel]; \
    WAIT(0) bla r4; SIGNAL(0)
#define STEP(kernel, arguments)
#include "ecc_scripts.h"

/* Back to the meanings of ecc_script.h, for the next curve. */
#undef ROLE
#undef PRODUCT
#undef STEP
#define ROLE _
#define STEP(kernel, arguments) arguments bl KERNEL(kernel);
#define PRODUCT STEP
// clang-format on
