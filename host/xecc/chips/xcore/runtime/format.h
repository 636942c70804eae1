/* What printf()'s two files share. */
#ifndef XS1_FORMAT_H
#define XS1_FORMAT_H

#include <stddef.h>
#include <stdint.h>

/* A string that is cut short when full, or a buffer for a stream. */
typedef struct {
    char *buffer;
    size_t size, used;
    int descriptor; /* -1 for a string */
    int total;
} sink;

typedef struct {
    int left, zeros, alternate, width, precision, size;
    char positive_sign;
} conversion;

void __format_put(sink *s, char c);
void __format_repeat(sink *s, char c, int count);

/* %f, %e and %g, of a double with those bits. The first only fails. The compiler puts the second in
 * its place if a source has such a format, so that other programs do not pay for it. */
void __format_float(sink *s, const conversion *c, char kind, uint64_t bits);
void __format_float_in_full(sink *s, const conversion *c, char kind, uint64_t bits);

#endif
