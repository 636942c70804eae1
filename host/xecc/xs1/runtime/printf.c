#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A string that is cut short when full, or a buffer for standard output. */
typedef struct {
    char *buffer;
    size_t size, used;
    int is_stdout, total;
} sink;

typedef struct {
    int left, zeros, alternate, width, precision, size;
    char positive_sign;
} conversion;

static void put(sink *s, char c) {
    if (s->is_stdout && s->used == s->size) {
        write(1, s->buffer, s->used);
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
    } else if (kind == 'p' || (c->alternate && value && base != 10)) {
        strcpy(prefix, kind == 'o' ? "0" : kind == 'X' ? "0X" : "0x");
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
        if (*format == 'h') {
            c->size /= 2;
        } else if (*format == 'j' || (*format == 'l' && format[1] == 'l')) {
            c->size = 8;
        } else if (*format != 'l' && *format != 'z' && *format != 't') {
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
    } else {
        repeat(s, '%', kind != '%');
        put(s, kind);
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

int vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
    sink s = {buffer, size ? size - 1 : 0, 0, 0, 0};
    put_formatted(&s, format, arguments);
    if (size) {
        buffer[s.used] = '\0';
    }
    return s.total;
}

int vprintf(const char *format, va_list arguments) {
    char buffer[80];
    sink s = {buffer, sizeof buffer, 0, 1, 0};
    put_formatted(&s, format, arguments);
    write(1, buffer, s.used);
    return s.total;
}

int snprintf(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int total = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return total;
}

int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int total = vprintf(format, arguments);
    va_end(arguments);
    return total;
}
