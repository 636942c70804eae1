/* This is musl's header. */
#include <musl/include/errno.h>
