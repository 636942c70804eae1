/* clock() is the reference timer, and time() is the host's. Local time is UTC. */
#ifndef XS1_TIME_H
#define XS1_TIME_H

#include <stddef.h>

#define CLOCKS_PER_SEC 100000000

typedef unsigned long clock_t;
typedef long time_t;

struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    long __tm_gmtoff; /* musl's functions need these two */
    const char *__tm_zone;
};

clock_t clock(void);
time_t time(time_t *result);

struct tm *gmtime_r(const time_t *when, struct tm *result);
struct tm *gmtime(const time_t *when);
struct tm *localtime(const time_t *when);
struct tm *localtime_r(const time_t *when, struct tm *result);
time_t mktime(struct tm *date);

char *asctime(const struct tm *date);
char *ctime(const time_t *when);
size_t strftime(char *text, size_t size, const char *format, const struct tm *date);

#endif
