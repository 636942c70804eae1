/* Every image has these, so they are ours, and far smaller than musl's. */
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
