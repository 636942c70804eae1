/* Calls to the host. Numbers below 0x100 are XMOS's; the rest only our simulator answers.
 * xs1_secrets.h has three more.
 *
 * The C library comes here directly, since a program may use names such as write() for its own. */
#ifndef XS1_HOST_H
#define XS1_HOST_H

#include <stddef.h>

enum {
    CALL_EXIT = 0,
    CALL_READ = 5,
    CALL_WRITE = 6,
    CALL_DONE = 7,
    CALL_TIME = 10,
    CALL_XSCOPE_NUMBER = 0x100,
    CALL_XSCOPE_BYTES = 0x101,
    CALL_XSCOPE_FLOAT = 0x103,
    CALL_XSCOPE_REGISTER = 0x104,
    CALL_FAIL = 0x105
};

struct __stream {
    int descriptor;
};

int _DoSyscall(unsigned call, unsigned a, unsigned b, unsigned c);

/* Stops the program, and has the simulator give the reason. */
void __fail(const char *reason) __attribute__((noreturn));

static inline int host_read(int descriptor, void *buffer, size_t size) {
    return _DoSyscall(CALL_READ, (unsigned)descriptor, (unsigned)buffer, size);
}

static inline int host_write(int descriptor, const void *buffer, size_t size) {
    return _DoSyscall(CALL_WRITE, (unsigned)descriptor, (unsigned)buffer, size);
}

#endif
