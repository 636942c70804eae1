/* Calls to the host. Numbers below 0x100 are XMOS's; the rest only our simulator answers. */
#include <stdlib.h>
#include <unistd.h>
#include <xs1_secrets.h>
#include <xscope.h>

enum {
    CALL_EXIT = 0,
    CALL_READ = 5,
    CALL_WRITE = 6,
    CALL_XSCOPE_NUMBER = 0x100,
    CALL_XSCOPE_BYTES = 0x101,
    CALL_MARK = 0x102
};

int _DoSyscall(unsigned call, unsigned a, unsigned b, unsigned c);

void _exit(int status) {
    _DoSyscall(CALL_EXIT, (unsigned)status, 0, 0);
    __builtin_trap();
}

void exit(int status) __attribute__((alias("_exit")));
void _Exit(int status) __attribute__((alias("_exit")));

void abort(void) {
    __builtin_trap();
}

ssize_t read(int descriptor, void *buffer, size_t size) {
    return _DoSyscall(CALL_READ, (unsigned)descriptor, (unsigned)buffer, size);
}

ssize_t write(int descriptor, const void *buffer, size_t size) {
    return _DoSyscall(CALL_WRITE, (unsigned)descriptor, (unsigned)buffer, size);
}

void xscope_int(unsigned char id, unsigned data) {
    _DoSyscall(CALL_XSCOPE_NUMBER, id, data, 0);
}

void xscope_longlong(unsigned char id, unsigned long long data) {
    _DoSyscall(CALL_XSCOPE_NUMBER, id, (unsigned)data, (unsigned)(data >> 32));
}

void xscope_bytes(unsigned char id, unsigned size, const unsigned char data[]) {
    _DoSyscall(CALL_XSCOPE_BYTES, id, (unsigned)data, size);
}

void xscope_mode_lossless(void) {}

void xscope_config_io(unsigned mode) {
    (void)mode;
}

void xs1_mark_secret(const void *data, size_t size) {
    _DoSyscall(CALL_MARK, (unsigned)data, size, 1);
}

void xs1_mark_public(const void *data, size_t size) {
    _DoSyscall(CALL_MARK, (unsigned)data, size, 0);
}
