#ifndef ARMV7M_STDLIB_H
#define ARMV7M_STDLIB_H

#include <stddef.h>

void exit(int status) __attribute__((noreturn));
void abort(void) __attribute__((noreturn));

#endif
