/* Output that does not pull in printf. */
#include <print.h>
#include <string.h>

#include "host.h"

int printchar(char value) {
    return host_write(1, &value, 1);
}

int printstr(const char text[]) {
    return host_write(1, text, strlen(text));
}

int printstrln(const char text[]) {
    const int length = host_write(1, text, strlen(text));
    return length + host_write(1, "\n", 1);
}

static int print_number(unsigned value, unsigned base, int is_negative, int ends_line) {
    char text[12];
    char *start = text + sizeof text - 1;
    *start = '\n';
    do {
        *--start = "0123456789ABCDEF"[value % base];
        value /= base;
    } while (value);
    if (is_negative) {
        *--start = '-';
    }
    return host_write(1, start, (size_t)(text + sizeof text - start) - !ends_line);
}

static int print_signed(int value, int ends_line) {
    return print_number(value < 0 ? -(unsigned)value : (unsigned)value, 10, value < 0, ends_line);
}

int printint(int value) {
    return print_signed(value, 0);
}

int printintln(int value) {
    return print_signed(value, 1);
}

int printuint(unsigned value) {
    return print_number(value, 10, 0, 0);
}

int printuintln(unsigned value) {
    return print_number(value, 10, 0, 1);
}

int printhex(unsigned value) {
    return print_number(value, 16, 0, 0);
}

int printhexln(unsigned value) {
    return print_number(value, 16, 0, 1);
}
