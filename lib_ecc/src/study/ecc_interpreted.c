/* A processor with scripts has no other use for lists of steps. */
#include "ecc_run.h"

#if ECC_CONF_STUDY && ECC_HAS_SCRIPTS
#include "ecc_run_kernels.h"
#endif
