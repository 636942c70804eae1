#include <stdint.h>
#include <string.h>

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *to, const void *from, size_t size) {
    unsigned char *t = to;
    const unsigned char *f = from;
    if ((((uintptr_t)t | (uintptr_t)f) & 3) == 0) {
        for (; size >= 4; size -= 4, t += 4, f += 4) {
            *(word *)t = *(const word *)f;
        }
    }
    while (size--) {
        *t++ = *f++;
    }
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    if ((uintptr_t)to - (uintptr_t)from >= size) {
        return memcpy(to, from, size); /* ours copies upwards */
    }
    while (size--) {
        ((unsigned char *)to)[size] = ((const unsigned char *)from)[size];
    }
    return to;
}

void *memset(void *to, int value, size_t size) {
    unsigned char *t = to;
    if (((uintptr_t)t & 3) == 0) {
        for (; size >= 4; size -= 4, t += 4) {
            *(word *)t = (unsigned char)value * 0x01010101U;
        }
    }
    while (size--) {
        *t++ = (unsigned char)value;
    }
    return to;
}

int memcmp(const void *a, const void *b, size_t size) {
    for (const unsigned char *x = a, *y = b; size--; x++, y++) {
        if (*x != *y) {
            return *x - *y;
        }
    }
    return 0;
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) {
        length++;
    }
    return length;
}

int strncmp(const char *a, const char *b, size_t size) {
    for (; size && *a && *a == *b; size--) {
        a++;
        b++;
    }
    return size ? (unsigned char)*a - (unsigned char)*b : 0;
}

int strcmp(const char *a, const char *b) {
    return strncmp(a, b, SIZE_MAX);
}

char *strcpy(char *to, const char *from) {
    return memcpy(to, from, strlen(from) + 1);
}

/* LLVM's XCore back end calls these three. */

void *__memcpy_4(void *to, const void *from, size_t size) __attribute__((alias("memcpy")));

uint32_t __misaligned_load(const void *address) {
    uint32_t value;
    memcpy(&value, address, sizeof value);
    return value;
}

void __misaligned_store(void *address, uint32_t value) {
    memcpy(address, &value, sizeof value);
}
