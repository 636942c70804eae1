/* The two symbols of ecc_settings.h. They must stay in one file. */
#include "ecc_arch.h"

const char ECC_ROM ECC_BUILT_WITH = 1;
const char ECC_ROM ecc_built_once = 1;
