/* The parts of <string.h> that neither the compiler nor printf() needs. */
#include <string.h>

void *memchr(const void *data, int value, size_t size) {
    for (const unsigned char *p = data; size--; p++) {
        if (*p == (unsigned char)value) {
            return (void *)p;
        }
    }
    return NULL;
}

static size_t length_up_to(const char *text, size_t size) {
    const char *end = memchr(text, '\0', size);
    return end ? (size_t)(end - text) : size;
}

size_t strnlen(const char *text, size_t size) {
    return length_up_to(text, size);
}

/* The only locale is "C". */
int strcoll(const char *a, const char *b) {
    return strcmp(a, b);
}

size_t strxfrm(char *to, const char *from, size_t size) {
    const size_t length = strlen(from);
    if (length < size) {
        memcpy(to, from, length + 1);
    }
    return length;
}

char *strncpy(char *to, const char *from, size_t size) {
    const size_t length = length_up_to(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char *strncat(char *to, const char *from, size_t size) {
    char *end = to + strlen(to);
    const size_t length = length_up_to(from, size);
    memcpy(end, from, length);
    end[length] = '\0';
    return to;
}

char *strcat(char *to, const char *from) {
    return strncat(to, from, strlen(from));
}

char *strchr(const char *text, int c) {
    return memchr(text, c, strlen(text) + 1);
}

char *strrchr(const char *text, int c) {
    for (size_t i = strlen(text) + 1; i-- > 0;) {
        if (text[i] == (char)c) {
            return (char *)text + i;
        }
    }
    return NULL;
}

char *strstr(const char *text, const char *part) {
    const size_t length = strlen(part);
    do {
        if (strncmp(text, part, length) == 0) {
            return (char *)text;
        }
    } while (*text++);
    return NULL;
}

static size_t span(const char *text, const char *set, int is_inside) {
    size_t length = 0;
    while (text[length] && (strchr(set, text[length]) != NULL) == is_inside) {
        length++;
    }
    return length;
}

size_t strspn(const char *text, const char *set) {
    return span(text, set, 1);
}

size_t strcspn(const char *text, const char *set) {
    return span(text, set, 0);
}

char *strpbrk(const char *text, const char *set) {
    text += span(text, set, 0);
    return *text ? (char *)text : NULL;
}

char *strtok(char *text, const char *separators) {
    static char *rest;
    text = text ? text : rest;
    if (!text) {
        return NULL;
    }
    text += span(text, separators, 1);
    rest = text + span(text, separators, 0);
    if (*rest) {
        *rest++ = '\0';
    }
    return *text ? text : NULL;
}

/* Nothing here sets errno. */
char *strerror(int number) {
    return number ? "Unknown error" : "Success";
}
