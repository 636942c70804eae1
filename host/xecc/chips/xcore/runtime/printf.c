#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "format.h"
#include "host.h"

enum { STRING = -1 };

static void put(sink *s, char c) {
    if (s->descriptor != STRING && s->used == s->size) {
        host_write(s->descriptor, s->buffer, s->used);
        s->used = 0;
    }
    if (s->used < s->size) {
        s->buffer[s->used++] = c;
    }
    s->total++;
}

static void repeat(sink *s, char c, int count) {
    while (count-- > 0) {
        put(s, c);
    }
}

void __format_put(sink *s, char c) __attribute__((alias("put")));
void __format_repeat(sink *s, char c, int count) __attribute__((alias("repeat")));

static void put_field(sink *s, const conversion *c, const char *prefix, int zeros, const char *text,
                      int length) {
    const int padding = c->width - (int)strlen(prefix) - zeros - length;
    repeat(s, ' ', c->left ? 0 : padding);
    while (*prefix) {
        put(s, *prefix++);
    }
    repeat(s, '0', zeros);
    while (length--) {
        put(s, *text++);
    }
    repeat(s, ' ', c->left ? padding : 0);
}

static void put_integer(sink *s, const conversion *c, char kind, va_list *arguments) {
    const int is_signed = kind == 'd' || kind == 'i';
    const unsigned base = is_signed || kind == 'u' ? 10 : kind == 'o' ? 8 : 16;
    const int unused_bits = 64 - 8 * c->size;
    uint64_t value = c->size == 8 ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned);
    value <<= unused_bits;
    value = is_signed ? (uint64_t)((int64_t)value >> unused_bits) : value >> unused_bits;

    char prefix[3] = {is_signed ? c->positive_sign : '\0'};
    if (is_signed && (int64_t)value < 0) {
        prefix[0] = '-';
        value = -value;
    } else if (kind == 'p' || (c->alternate && value && base == 16)) {
        prefix[0] = '0';
        prefix[1] = kind == 'X' ? 'X' : 'x';
    }
    char digits[22];
    int length = 0;
    for (; value; value /= base) {
        const unsigned digit = (unsigned)(value % base);
        digits[sizeof digits - (size_t)++length] =
            (char)(digit < 10 ? '0' + digit : (kind == 'X' ? 'A' : 'a') + digit - 10);
    }
    int least = c->precision < 0 ? 1 : c->precision;
    if (c->zeros && !c->left && c->precision < 0 && c->width > (int)strlen(prefix)) {
        least = c->width - (int)strlen(prefix);
    }
    if (c->alternate && kind == 'o' && least <= length) {
        least = length + 1;
    }
    put_field(s, c, prefix, least > length ? least - length : 0, digits + sizeof digits - length,
              length);
}

static int read_count(const char **format, va_list *arguments) {
    int count = 0;
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    while (**format >= '0' && **format <= '9') {
        count = 10 * count + *(*format)++ - '0';
    }
    return count;
}

/* Reads what follows a %, up to the letter of the conversion. */
static const char *read_conversion(conversion *c, const char *format, va_list *arguments) {
    *c = (conversion){.precision = -1, .size = 4};
    for (;; format++) {
        if (*format == '+' || *format == ' ') {
            c->positive_sign = c->positive_sign == '+' ? '+' : *format;
        } else if (*format != '-' && *format != '0' && *format != '#') {
            break;
        }
        c->left |= *format == '-';
        c->zeros |= *format == '0';
        c->alternate |= *format == '#';
    }
    c->width = read_count(&format, arguments);
    if (c->width < 0) {
        c->left = 1;
        c->width = -c->width;
    }
    if (*format == '.') {
        format++;
        c->precision = read_count(&format, arguments);
    }
    for (;; format++) {
        if (*format == 'l' && (format[1] == 's' || format[1] == 'c')) {
            return format; /* wide characters, which are refused */
        }
        if (*format == 'h') {
            c->size /= 2;
        } else if (*format == 'j' || (*format == 'l' && format[1] == 'l')) {
            c->size = 8;
        } else if (*format != 'l' && *format != 'L' && *format != 'z' && *format != 't') {
            return format;
        }
    }
}

static void put_converted(sink *s, const conversion *c, char kind, va_list *arguments) {
    if (kind == 's') {
        const char *text = va_arg(*arguments, const char *);
        int length = 0;
        while (length != c->precision && text[length]) {
            length++;
        }
        put_field(s, c, "", 0, text, length);
    } else if (kind == 'c') {
        const char letter = (char)va_arg(*arguments, int);
        put_field(s, c, "", 0, &letter, 1);
    } else if (kind == 'd' || kind == 'i' || kind == 'u' || kind == 'x' || kind == 'X' ||
               kind == 'o' || kind == 'p') {
        put_integer(s, c, kind, arguments);
    } else if ((kind | 0x20) >= 'e' && (kind | 0x20) <= 'g') {
        __format_float(s, c, kind, va_arg(*arguments, uint64_t)); /* a double travels as one */
    } else if (kind == '%') {
        put(s, kind);
    } else { /* the size of its argument is not known, and so nor is where the next one is */
        __fail("printf() has no such conversion; it has c, d, i, o, u, x, p, s, e, f and g");
    }
}

static void put_formatted(sink *s, const char *format, va_list given) {
    va_list arguments;
    va_copy(arguments, given);
    for (; *format; format++) {
        if (*format != '%') {
            put(s, *format);
            continue;
        }
        conversion c;
        format = read_conversion(&c, format + 1, &arguments);
        if (!*format) {
            break;
        }
        put_converted(s, &c, *format, &arguments);
    }
    va_end(arguments);
}

static int to_string(char *buffer, size_t size, const char *format, va_list arguments) {
    sink s = {buffer, size ? size - 1 : 0, 0, STRING, 0};
    put_formatted(&s, format, arguments);
    if (size) {
        buffer[s.used] = '\0';
    }
    return s.total;
}

static int to_stream(int descriptor, const char *format, va_list arguments) {
    char buffer[80];
    sink s = {buffer, sizeof buffer, 0, descriptor, 0};
    put_formatted(&s, format, arguments);
    return host_write(descriptor, buffer, s.used) < 0 ? EOF : s.total;
}

int vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
    return to_string(buffer, size, format, arguments);
}

int vsprintf(char *buffer, const char *format, va_list arguments) {
    return to_string(buffer, SIZE_MAX, format, arguments);
}

int vprintf(const char *format, va_list arguments) {
    return to_stream(1, format, arguments);
}

int vfprintf(FILE *stream, const char *format, va_list arguments) {
    return to_stream(stream->descriptor, format, arguments);
}

#define RETURN_WITH_ARGUMENTS(call)                                                                \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const int total = (call);                                                                      \
    va_end(arguments);                                                                             \
    return total

int snprintf(char *buffer, size_t size, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(to_string(buffer, size, format, arguments));
}

int sprintf(char *buffer, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(to_string(buffer, SIZE_MAX, format, arguments));
}

int printf(const char *format, ...) {
    RETURN_WITH_ARGUMENTS(to_stream(1, format, arguments));
}

int fprintf(FILE *stream, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(to_stream(stream->descriptor, format, arguments));
}
