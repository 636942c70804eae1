/* The heap: all the RAM between the data and the stack, for any core to use.
 *
 * The allocator is emmalloc, from the sources that the pinned ziglang wheel ships. It keeps free
 * blocks in lists by size, so a call takes the same time however many are in use. musl's own needs
 * a kernel that maps pages. This file adds the lock, and the check of each block that comes back.
 */
#define NDEBUG
#include <assert.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

/* emmalloc is written for WebAssembly. These give it 8-byte alignment in place of 16, the bounds of
 * the heap as variables, no way to ask for more, and other names for its public functions. */
#undef static_assert
#define static_assert(...)
#undef alignof
#define alignof(type) 8
#define __heap_base (*__heap_low)
#define __heap_end (*__heap_high)
#define PAGE_SIZE 8
#define sbrk(size) ((void *)-1)
#define malloc __emmalloc_malloc
#define calloc __emmalloc_calloc
#define realloc __emmalloc_realloc
#define free __emmalloc_free
#define aligned_alloc __emmalloc_aligned_alloc
#define alias(name) unused
#include <wasi/emmalloc/emmalloc.c> // NOLINT(bugprone-suspicious-include)
#undef malloc
#undef calloc
#undef realloc
#undef free
#undef aligned_alloc

unsigned char *__heap_low, *__heap_high;
static unsigned lock;

/* Before main(), while there is one core. The linker calls it only if the heap is used. */
void __heap_open(void) {
    __asm__("ldap r11, _heap_start\nmov %0, r11" : "=r"(__heap_low) : : "r11");
    __asm__("ldap r11, _heap_end\nmov %0, r11" : "=r"(__heap_high) : : "r11");
    __asm__ volatile("getr %0, 5" : "=r"(lock));
    (void)claim_more_memory(3 * sizeof(Region)); /* the first claim takes it all */
}

static void enter(void) {
    unsigned unused;
    __asm__ volatile("in %0, res[%1]" : "=r"(unused) : "r"(lock) : "memory");
}

static void leave(void) {
    __asm__ volatile("out res[%0], %0" : : "r"(lock) : "memory");
}

/* Returns the block that holds `data`, or stops the program. A block has its size in its first and
 * its last word, and they differ if it is free or if something wrote past its end. */
static Region *block_of(void *data) {
    unsigned char *start = (unsigned char *)data - sizeof(size_t);
    Region *block = (Region *)start;
    if (start < __heap_low || start >= __heap_high || (uintptr_t)data % 8 ||
        block->size < sizeof(Region) || block->size % sizeof(size_t) ||
        block->size > (size_t)(__heap_high - start) || !region_is_in_use(block)) {
        __fail("free() or realloc() was given what is not a block in use, or a damaged one");
    }
    return block;
}

/* With no free block, emmalloc would count the leading zeros of 0. */
static void *allocate(size_t alignment, size_t size) {
    enter();
    void *data = freeRegionBucketsUsed ? emmalloc_memalign(alignment, size) : NULL;
    leave();
    return data;
}

void *malloc(size_t size) {
    return allocate(8, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return allocate(alignment, size);
}

void *calloc(size_t count, size_t size) {
    const unsigned long long total = (unsigned long long)count * size;
    void *data = total > SIZE_MAX ? NULL : malloc((size_t)total);
    return data ? memset(data, 0, (size_t)total) : NULL;
}

void free(void *data) {
    if (data) {
        enter();
        Region *block = block_of(data);
        /* It is marked here, as its own words go stale once it is merged with its neighbours. */
        create_free_region(block, block->size);
        emmalloc_free(data);
        leave();
    }
}

void *realloc(void *data, size_t size) {
    if (!data || size > MAX_ALLOC_SIZE) {
        return malloc(size);
    }
    enter();
    Region *block = block_of(data);
    const size_t held = block->size - REGION_HEADER_SIZE;
    const int is_in_place =
        attempt_region_resize(block, validate_alloc_size(size) + REGION_HEADER_SIZE);
    leave();
    void *moved = is_in_place ? data : malloc(size);
    if (moved && !is_in_place) {
        memcpy(moved, data, held);
        free(data);
    }
    return moved;
}
