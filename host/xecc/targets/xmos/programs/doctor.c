/* The programs of `xecc doctor`. Each STEP needs one more thing of the tools than the last. */
#include <print.h>
#include <string.h>

#if STEP == 1

static int works(void) {
    volatile unsigned long long product = 0xffffffff;
    return product * product == 0xfffffffe00000001;
}

#else

#include "ecc_par.h"

static int works(void) {
    static const uint8_t key[16] = {[15] = 2}, twice_g[5] = {0x04, 0x81, 0x51, 0xa0, 0xc6};
    uint8_t point[33];
    const ecc_status status =
        STEP == 2 ? ecc_public_key(ECC_SECP128R1, point, sizeof point, key, sizeof key)
                  : ecc_par_public_key(ECC_SECP128R1, point, sizeof point, key, sizeof key, 4);
    return status == ECC_OK && !memcmp(point, twice_g, sizeof twice_g);
}

#endif

int main(void) {
    printstrln(works() ? "step passed" : "wrong answer");
    return 0;
}
