#include "format.h"
#include "host.h"

void __format_float(sink *s, const conversion *c, char kind, uint64_t bits) {
    (void)s, (void)c, (void)kind, (void)bits;
    __fail("printf() takes %f, %e and %g only if a string literal of the program has one");
}
