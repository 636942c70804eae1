/* Stand-in for XMOS's header: the host's standard input, output and error, with no files. */
#ifndef XS1_SYSCALL_H
#define XS1_SYSCALL_H

#include <stddef.h>

#define FD_STDIN 0
#define FD_STDOUT 1
#define FD_STDERR 2

/* Each returns the number of bytes, or -1. */
int _read(int descriptor, char buffer[], size_t size);
int _write(int descriptor, const char buffer[], size_t size);

void _exit(int status) __attribute__((noreturn));

#endif
