/* What musl's sources would get from its threads, its streams and its time zones. */
#include <errno.h>
#include <stdio.h>
#include <time_impl.h>

struct __locale_struct __c_locale;

const char __utc[] = "UTC";

/* Each core has an errno of its own. */
int *__errno_location(void) {
    static int errors[8];
    unsigned core;
    __asm__("get r11, id\nmov %0, r11" : "=r"(core) : : "r11");
    return errors + core;
}
weak_alias(__errno_location, ___errno_location);

/* strtol() reads its string as a stream, which would call this for more. A string has no more. */
int __uflow(FILE *stream) {
    (void)stream;
    return EOF;
}

/* Local time is UTC, with no summer time. */
void __secs_to_zone(long long seconds, int is_local, int *is_summer, long *offset,
                    long *opposite_offset, const char **name) {
    (void)seconds;
    (void)is_local;
    *is_summer = 0;
    *offset = 0;
    if (opposite_offset) {
        *opposite_offset = 0;
    }
    *name = __utc;
}

const char *__tm_to_tzname(const struct tm *date) {
    (void)date;
    return __utc;
}
