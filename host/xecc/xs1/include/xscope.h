/* Stand-in for XMOS's header. The probes of a .xscope file are macros, numbered from 0. */
#ifndef XS1_XSCOPE_H
#define XS1_XSCOPE_H

enum { XSCOPE_IO_NONE, XSCOPE_IO_BASIC, XSCOPE_IO_TIMED };

void xscope_int(unsigned char id, unsigned data);
void xscope_longlong(unsigned char id, unsigned long long data);
void xscope_bytes(unsigned char id, unsigned size, const unsigned char data[]);

/* The simulator drops no record and always passes output on, so these have nothing to do. */
void xscope_mode_lossless(void);
void xscope_config_io(unsigned mode);

#endif
