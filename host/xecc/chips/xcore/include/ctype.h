/* This is musl's header. */
#include <musl/include/ctype.h>
