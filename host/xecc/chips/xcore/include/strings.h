/* This is musl's header. */
#include <musl/include/strings.h>
