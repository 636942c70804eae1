/* Ending a program, and the descriptors of <unistd.h> and <syscall.h>. */
#include <stdlib.h>
#include <syscall.h>
#include <unistd.h>

#include "host.h"

void _Exit(int status) {
    _DoSyscall(CALL_EXIT, (unsigned)status, 0, 0);
    __builtin_trap();
}

/* If there are destructors, the linker makes another exit(). */
void exit(int status) __attribute__((alias("_Exit")));
void _exit(int status) __attribute__((alias("_Exit")));

void abort(void) {
    __builtin_trap();
}

void __fail(const char *reason) {
    _DoSyscall(CALL_FAIL, (unsigned)reason, 0, 0);
    __builtin_trap();
}

void __xc_out_of_bounds(void) {
    __fail("an array index is out of bounds");
}

ssize_t read(int descriptor, void *buffer, size_t size) {
    return host_read(descriptor, buffer, size);
}

ssize_t write(int descriptor, const void *buffer, size_t size) {
    return host_write(descriptor, buffer, size);
}

ssize_t _read(int descriptor, char buffer[], size_t size) {
    return host_read(descriptor, buffer, size);
}

ssize_t _write(int descriptor, const char buffer[], size_t size) {
    return host_write(descriptor, buffer, size);
}
