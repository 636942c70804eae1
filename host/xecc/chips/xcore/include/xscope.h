/* Stand-in for XMOS's header. The probes of a .xscope file are macros, numbered from 0. */
#ifndef XS1_XSCOPE_H
#define XS1_XSCOPE_H

#if defined(__has_include)
#if __has_include(<xscope_probes.h>)
#include <xscope_probes.h>
#endif
#endif

typedef enum {
    XSCOPE_STARTSTOP = 1,
    XSCOPE_CONTINUOUS,
    XSCOPE_DISCRETE,
    XSCOPE_STATEMACHINE
} xscope_EventType;
typedef enum { XSCOPE_NONE, XSCOPE_UINT, XSCOPE_INT, XSCOPE_FLOAT } xscope_UserDataType;
typedef enum { XSCOPE_IO_NONE, XSCOPE_IO_BASIC, XSCOPE_IO_TIMED } xscope_IORedirectionMode;

/* If the program defines this, it is called before main(). */
void xscope_user_init(void);
/* For each probe: its event type, name, data type and unit. A .xscope file overrides this. */
void xscope_register(int count, ...);

void xscope_char(unsigned char id, unsigned char data);
void xscope_short(unsigned char id, unsigned short data);
void xscope_int(unsigned char id, unsigned data);
void xscope_longlong(unsigned char id, unsigned long long data);
void xscope_float(unsigned char id, float data);
void xscope_bytes(unsigned char id, unsigned size, const unsigned char data[]);

/* An id of -1 sends nothing. */
#define XSCOPE_PROBE_ENABLED(id) ((int)(id) != -1)
#define XSCOPE_SEND_(function, id, ...)                                                            \
    (XSCOPE_PROBE_ENABLED(id) ? (function)((unsigned char)(id), __VA_ARGS__) : (void)0)
#define xscope_char(...) XSCOPE_SEND_(xscope_char, __VA_ARGS__)
#define xscope_short(...) XSCOPE_SEND_(xscope_short, __VA_ARGS__)
#define xscope_int(...) XSCOPE_SEND_(xscope_int, __VA_ARGS__)
#define xscope_longlong(...) XSCOPE_SEND_(xscope_longlong, __VA_ARGS__)
#define xscope_float(...) XSCOPE_SEND_(xscope_float, __VA_ARGS__)
#define xscope_bytes(...) XSCOPE_SEND_(xscope_bytes, __VA_ARGS__)

/* The simulator drops no record and always passes output on, so these have nothing to do. */
void xscope_mode_lossless(void);
void xscope_mode_lossy(void);
void xscope_config_io(unsigned mode);

#endif
