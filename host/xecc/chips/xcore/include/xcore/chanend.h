/* Stand-in for lib_xcore's header: one instruction on a channel end at a time. */
#ifndef XCORE_CHANEND_H
#define XCORE_CHANEND_H

#include "resource.h"

typedef resource_t chanend_t;

__XCORE_INLINE chanend_t chanend_alloc(void) {
    __XCORE_ALLOCATE(XS1_RES_TYPE_CHANEND);
}

__XCORE_INLINE void chanend_free(chanend_t c) {
    __xcore_free(c);
}

__XCORE_INLINE void chanend_set_dest(chanend_t c, chanend_t destination) {
    __XCORE_PUT("setd res[%0], %1", c, destination);
}

__XCORE_INLINE chanend_t chanend_get_dest(chanend_t c) {
    __XCORE_GET(chanend_t, "getd %0, res[%1]", c);
}

__XCORE_INLINE int chanend_test_dest_local(chanend_t c) {
    return chanend_get_dest(c) >> 16 == c >> 16;
}

__XCORE_INLINE void chanend_out_word(chanend_t c, uint32_t word) {
    __XCORE_PUT("out res[%0], %1", c, word);
}

__XCORE_INLINE uint32_t chanend_in_word(chanend_t c) {
    __XCORE_GET(uint32_t, "in %0, res[%1]", c);
}

__XCORE_INLINE void chanend_out_byte(chanend_t c, char byte) {
    __XCORE_PUT("outt res[%0], %1", c, (uint8_t)byte);
}

__XCORE_INLINE char chanend_in_byte(chanend_t c) {
    __XCORE_GET(char, "int %0, res[%1]", c);
}

__XCORE_INLINE void chanend_out_control_token(chanend_t c, char token) {
    __XCORE_PUT("outct res[%0], %1", c, (uint8_t)token);
}

__XCORE_INLINE char chanend_in_control_token(chanend_t c) {
    __XCORE_GET(char, "inct %0, res[%1]", c);
}

__XCORE_INLINE void chanend_check_control_token(chanend_t c, char token) {
    __XCORE_PUT("chkct res[%0], %1", c, (uint8_t)token);
}

__XCORE_INLINE void chanend_out_end_token(chanend_t c) {
    __asm__ volatile("outct res[%0], 1" : : "r"(c) : "memory");
}

__XCORE_INLINE void chanend_check_end_token(chanend_t c) {
    __asm__ volatile("chkct res[%0], 1" : : "r"(c) : "memory");
}

__XCORE_INLINE int chanend_test_control_token_next_byte(chanend_t c) {
    __XCORE_GET(int, "testct %0, res[%1]", c);
}

__XCORE_INLINE int chanend_test_control_token_next_word(chanend_t c) {
    __XCORE_GET(int, "testwct %0, res[%1]", c);
}

#endif
