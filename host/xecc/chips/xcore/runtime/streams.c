/* The unformatted part of <stdio.h>. */
#include <stdio.h>
#include <string.h>

#include "host.h"

// NOLINTNEXTLINE(cert-fio38-c,misc-non-copyable-objects): the C library itself defines them
FILE __stdin = {0}, __stdout = {1}, __stderr = {2};

static int get(int descriptor) {
    unsigned char c;
    return host_read(descriptor, &c, 1) == 1 ? c : EOF;
}

static int put(int descriptor, int value) {
    const unsigned char c = (unsigned char)value;
    return host_write(descriptor, &c, 1) == 1 ? c : EOF;
}

int getchar(void) {
    return get(0);
}

int fgetc(FILE *stream) {
    return get(stream->descriptor);
}

int getc(FILE *stream) {
    return get(stream->descriptor);
}

char *fgets(char *text, int size, FILE *stream) {
    int length = 0, c = 0;
    while (length < size - 1 && c != '\n' && (c = get(stream->descriptor)) != EOF) {
        text[length++] = (char)c;
    }
    if (size < 1 || (length == 0 && c == EOF)) {
        return NULL;
    }
    text[length] = '\0';
    return text;
}

size_t fread(void *data, size_t size, size_t count, FILE *stream) {
    const int bytes = host_read(stream->descriptor, data, size * count);
    return bytes > 0 ? (size_t)bytes / size : 0;
}

int putchar(int c) {
    return put(1, c);
}

int fputc(int c, FILE *stream) {
    return put(stream->descriptor, c);
}

int putc(int c, FILE *stream) {
    return put(stream->descriptor, c);
}

int puts(const char *text) {
    const int length = host_write(1, text, strlen(text));
    return length + (put(1, '\n') != EOF);
}

int fputs(const char *text, FILE *stream) {
    return host_write(stream->descriptor, text, strlen(text));
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
    const int bytes = host_write(stream->descriptor, data, size * count);
    return bytes > 0 ? (size_t)bytes / size : 0;
}

int fflush(FILE *stream) {
    (void)stream;
    return 0;
}
