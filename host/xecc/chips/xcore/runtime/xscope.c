/* The names are in brackets, which keeps <xscope.h>'s macros away. */
#include <stdarg.h>
#include <xscope.h>

#include "host.h"

void xscope_register(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    for (int id = 0; id < count; id++) {
        (void)va_arg(arguments, int);
        const char *name = va_arg(arguments, const char *);
        const int data_type = va_arg(arguments, int);
        (void)va_arg(arguments, const char *);
        _DoSyscall(CALL_XSCOPE_REGISTER, (unsigned)id, (unsigned)name, (unsigned)data_type);
    }
    va_end(arguments);
}

void(xscope_int)(unsigned char id, unsigned data) {
    _DoSyscall(CALL_XSCOPE_NUMBER, id, data, 0);
}

void(xscope_char)(unsigned char id, unsigned char data) {
    _DoSyscall(CALL_XSCOPE_NUMBER, id, data, 0);
}

void(xscope_short)(unsigned char id, unsigned short data) {
    _DoSyscall(CALL_XSCOPE_NUMBER, id, data, 0);
}

void(xscope_longlong)(unsigned char id, unsigned long long data) {
    _DoSyscall(CALL_XSCOPE_NUMBER, id, (unsigned)data, (unsigned)(data >> 32));
}

void(xscope_float)(unsigned char id, float data) {
    const union {
        float value;
        unsigned bits;
    } cell = {data};
    _DoSyscall(CALL_XSCOPE_FLOAT, id, cell.bits, 0);
}

void(xscope_bytes)(unsigned char id, unsigned size, const unsigned char data[]) {
    _DoSyscall(CALL_XSCOPE_BYTES, id, (unsigned)data, size);
}

void xscope_mode_lossless(void) {}

void xscope_mode_lossy(void) {}

void xscope_config_io(unsigned mode) {
    (void)mode;
}
