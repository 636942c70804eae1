/* musl's numbers for errors. */
#include <musl/arch/generic/bits/errno.h>
