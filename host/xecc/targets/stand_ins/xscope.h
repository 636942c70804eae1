/* What app_ecc_bench uses of xscope, for the simulated ATmega128. */
#ifndef AVR_XSCOPE_H
#define AVR_XSCOPE_H

#include <stdint.h>

void xscope_int(unsigned char probe, uint32_t value);
#define xscope_mode_lossless() ((void)0)

#endif
