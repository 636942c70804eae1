/* What the stand-ins for lib_xcore's headers share. It is not for programs. */
#ifndef XCORE_RESOURCE_H
#define XCORE_RESOURCE_H

#include <stddef.h>
#include <stdint.h>
#include <xs1.h>

typedef uint32_t resource_t;

/* With no lines of their own, so that a backtrace shows the user's. */
#define __XCORE_INLINE static inline __attribute__((always_inline, nodebug))

/* One instruction on a resource. Each is also a barrier to the compiler, for memory that it guards.
 */
#define __XCORE_GET(type, text, resource)                                                          \
    type __value;                                                                                  \
    __asm__ volatile(text : "=r"(__value) : "r"(resource) : "memory");                             \
    return __value
#define __XCORE_PUT(text, resource, value)                                                         \
    __asm__ volatile(text : : "r"(resource), "r"((uint32_t)(value)) : "memory")

/* It gives 0 if the tile has none left. */
#define __XCORE_ALLOCATE(type)                                                                     \
    resource_t __resource;                                                                         \
    __asm__ volatile("getr %0, %1" : "=r"(__resource) : "n"(type));                                \
    return __resource

__XCORE_INLINE void __xcore_free(resource_t resource) {
    __asm__ volatile("freer res[%0]" : : "r"(resource) : "memory");
}

#endif
