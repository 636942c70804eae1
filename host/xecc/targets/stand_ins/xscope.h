/* What app_ecc_bench uses of xscope, for a simulated chip that has none. */
#ifndef STAND_IN_XSCOPE_H
#define STAND_IN_XSCOPE_H

#include <stdint.h>

void xscope_int(unsigned char probe, uint32_t value);
#define xscope_mode_lossless() ((void)0)

#endif
