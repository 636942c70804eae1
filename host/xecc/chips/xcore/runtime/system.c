/* Ending a program, the descriptors of <unistd.h>, and marks on secrets. */
#include <stdlib.h>
#include <unistd.h>
#include <xs1_secrets.h>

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

void xs1_mark_secret(const void *data, size_t size) {
    _DoSyscall(CALL_MARK, (unsigned)data, size, 1);
}

void xs1_mark_public(const void *data, size_t size) {
    _DoSyscall(CALL_MARK, (unsigned)data, size, 0);
}
