/* Standard input, output and error, through the simulator or the debugger. */
#ifndef XS1_UNISTD_H
#define XS1_UNISTD_H

#include <stddef.h>

typedef int ssize_t;

ssize_t read(int descriptor, void *buffer, size_t size);
ssize_t write(int descriptor, const void *buffer, size_t size);
void _exit(int status) __attribute__((noreturn));

#endif
