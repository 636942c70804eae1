/* ecc_ask_helper() of ecc_sha.h. A helper is a channel end, and each END token closes a route. */
#include "ecc_asm.h"

#if ECC_XCORE_ASSEMBLY

ECC_FUNCTION(ecc_ask_helper, 0)
    ECC_ENTER_LEAF
    out res[r0], r1
    out res[r0], r2
    outct res[r0], 1
    chkct res[r0], 1
    retsp 0
ECC_END(ecc_ask_helper)

#endif
