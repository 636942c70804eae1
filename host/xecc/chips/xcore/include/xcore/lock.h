/* Stand-in for lib_xcore's header: the tile's four locks. */
#ifndef XCORE_LOCK_H
#define XCORE_LOCK_H

#include "resource.h"

typedef resource_t lock_t;

__XCORE_INLINE lock_t lock_alloc(void) {
    __XCORE_ALLOCATE(XS1_RES_TYPE_LOCK);
}

__XCORE_INLINE void lock_free(lock_t l) {
    __xcore_free(l);
}

__XCORE_INLINE void lock_acquire(lock_t l) {
    lock_t same;
    __asm__ volatile("in %0, res[%1]" : "=r"(same) : "r"(l) : "memory");
}

__XCORE_INLINE void lock_release(lock_t l) {
    __XCORE_PUT("out res[%0], %1", l, l);
}

#endif
