#include <time.h>

#include "host.h"

enum { DAY = 24 * 60 * 60, EPOCH_YEAR = 70, EPOCH_WEEKDAY = 4 };

clock_t clock(void) {
    unsigned ticks;
#ifdef __XS1B__
    unsigned timer;
    __asm__ volatile("getr %1, 1\necallf %1\nin %0, res[%1]\nfreer res[%1]"
                     : "=&r"(ticks), "=&r"(timer));
#else
    __asm__ volatile("gettime %0" : "=r"(ticks));
#endif
    return ticks;
}

time_t time(time_t *result) {
    const time_t now = _DoSyscall(CALL_TIME, 0, 0, 0);
    if (result) {
        *result = now;
    }
    return now;
}

/* A 32-bit time_t reaches from 1901 to 2038, where every fourth year is a leap year. Years count
 * from 1900. */
static int days_in_year(int year) {
    return 365 + (year % 4 == 0);
}

static int days_in_month(int month, int year) {
    return month == 1 ? days_in_year(year) - 337 : 31 - month % 7 % 2;
}

struct tm *gmtime_r(const time_t *when, struct tm *result) {
    const int seconds = (int)(*when % DAY + DAY) % DAY;
    int day = (int)(*when / DAY) - (*when % DAY < 0), month = 0, year = EPOCH_YEAR;
    const int weekday = (day % 7 + 7 + EPOCH_WEEKDAY) % 7;
    while (day < 0) {
        day += days_in_year(--year);
    }
    while (day >= days_in_year(year)) {
        day -= days_in_year(year++);
    }
    const int day_of_year = day;
    while (day >= days_in_month(month, year)) {
        day -= days_in_month(month++, year);
    }
    *result = (struct tm){seconds % 60, seconds / 60 % 60, seconds / 3600, day + 1, month,
                          year,         weekday,           day_of_year,    0};
    return result;
}

struct tm *gmtime(const time_t *when) {
    static struct tm shared;
    return gmtime_r(when, &shared);
}

struct tm *localtime(const time_t *when) {
    return gmtime(when);
}

time_t mktime(struct tm *date) {
    const int month = (date->tm_mon % 12 + 12) % 12;
    const long long wide_year = (long long)date->tm_year + ((long long)date->tm_mon - month) / 12;
    if (wide_year < 1 || wide_year > 199) {
        return -1;
    }
    const int year = (int)wide_year;
    long long days =
        (year - EPOCH_YEAR) * 365 + (year - 1) / 4 - EPOCH_YEAR / 4 - 1LL + date->tm_mday;
    for (int m = 0; m < month; m++) {
        days += days_in_month(m, year);
    }
    const long long total =
        days * DAY + date->tm_hour * 3600LL + date->tm_min * 60LL + date->tm_sec;
    const time_t when = (time_t)total;
    return when == total && gmtime_r(&when, date) ? when : -1;
}
