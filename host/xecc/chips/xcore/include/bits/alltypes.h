/* The two types that musl's <ctype.h> and <strings.h> ask for. */
#ifndef XS1_ALLTYPES_H
#define XS1_ALLTYPES_H

#include <stddef.h>

typedef struct __locale_struct *locale_t;

#endif
