/* The heap: all the RAM between the data and the stack. It is first fit, and any core may call it.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

/* Blocks follow each other with no gap, and each starts with this. */
typedef struct {
    size_t size; /* a multiple of 8, with the header */
    uint32_t state;
} block;

enum { FREE = 0x46524545, IN_USE = 0x55534544 };

static unsigned lock;
static block *first, *end;

static block *after(block *b) {
    return (block *)((char *)b + b->size);
}

/* Before main(), while there is one core. The linker calls it only if the heap is used. */
void __heap_open(void) {
    uintptr_t low, high;
    __asm__("ldap r11, _heap_start\nmov %0, r11" : "=r"(low) : : "r11");
    __asm__("ldap r11, _heap_end\nmov %0, r11" : "=r"(high) : : "r11");
    __asm__ volatile("getr %0, 5" : "=r"(lock));
    low += -low % sizeof(block);
    high -= high % sizeof(block);
    first = end = (block *)low; // NOLINT(performance-no-int-to-ptr)
    if (high > low) {
        *first = (block){high - low, FREE};
        end = after(first);
    }
}

static void enter(void) {
    unsigned unused;
    __asm__ volatile("in %0, res[%1]" : "=r"(unused) : "r"(lock) : "memory");
}

static void leave(void) {
    __asm__ volatile("out res[%0], %0" : : "r"(lock) : "memory");
}

/* Free neighbours are joined here, as they are met, and not by free(). */
static block *find(size_t size) {
    for (block *b = first; b < end; b = after(b)) {
        if ((b->state != FREE && b->state != IN_USE) || !b->size) {
            __fail("the heap is damaged: something wrote past the end of a block");
        }
        while (b->state == FREE && after(b) < end && after(b)->state == FREE) {
            b->size += after(b)->size;
        }
        if (b->state == FREE && b->size >= size) {
            return b;
        }
    }
    return NULL;
}

void *malloc(size_t size) {
    if (size > SIZE_MAX - 2 * sizeof(block)) {
        return NULL;
    }
    size += sizeof(block) + -size % sizeof(block);
    enter();
    block *b = find(size);
    if (b) {
        const size_t spare = b->size - size;
        *b = (block){size, IN_USE};
        if (spare) {
            *after(b) = (block){spare, FREE};
        }
    }
    leave();
    return b ? b + 1 : NULL;
}

static block *block_of(void *data) {
    block *b = (block *)data - 1;
    if (b < first || b >= end || (uintptr_t)b % sizeof *b || b->state != IN_USE) {
        __fail("free() or realloc() was given what is not a block in use");
    }
    return b;
}

void free(void *data) {
    if (data) {
        enter();
        block_of(data)->state = FREE;
        leave();
    }
}

void *calloc(size_t count, size_t size) {
    const unsigned long long total = (unsigned long long)count * size;
    void *data = total > SIZE_MAX ? NULL : malloc((size_t)total);
    return data ? memset(data, 0, (size_t)total) : NULL;
}

void *realloc(void *data, size_t size) {
    const size_t held = data ? block_of(data)->size - sizeof(block) : 0;
    void *moved = data && size <= held ? data : malloc(size);
    if (data && moved && moved != data) {
        memcpy(moved, data, held);
        free(data);
    }
    return moved;
}
