/* Stand-in for lib_xcore's header: channels whose route stays open until they are freed. */
#ifndef XCORE_CHANNEL_STREAMING_H
#define XCORE_CHANNEL_STREAMING_H

#include "chanend.h"

typedef struct streaming_channel_t {
    chanend_t end_a, end_b;
} streaming_channel_t;

/* Both ends are 0 if the tile has fewer than two left. */
__XCORE_INLINE streaming_channel_t s_chan_alloc(void) {
    const streaming_channel_t none = {0, 0};
    streaming_channel_t made;
    made.end_a = chanend_alloc();
    made.end_b = chanend_alloc();
    if (made.end_a && made.end_b) {
        chanend_set_dest(made.end_a, made.end_b);
        chanend_set_dest(made.end_b, made.end_a);
        return made;
    }
    if (made.end_a || made.end_b) {
        chanend_free(made.end_a | made.end_b);
    }
    return none;
}

__XCORE_INLINE void s_chan_free(streaming_channel_t c) {
    const chanend_t ends[] = {c.end_a, c.end_b};
    for (int i = 0; i < 2; i++) {
        chanend_out_end_token(ends[i]);
        chanend_check_end_token(ends[1 - i]);
    }
    chanend_free(c.end_a);
    chanend_free(c.end_b);
}

/* s_chan_out_UNIT(), s_chan_in_UNIT(), and the same two with buf_ before the unit, for arrays. */
#define __XCORE_STREAM(unit, type)                                                                 \
    __XCORE_INLINE void s_chan_out_##unit(chanend_t c, type value) {                               \
        chanend_out_##unit(c, value);                                                              \
    }                                                                                              \
    __XCORE_INLINE type s_chan_in_##unit(chanend_t c) {                                            \
        return (type)chanend_in_##unit(c);                                                         \
    }                                                                                              \
    __XCORE_INLINE void s_chan_out_buf_##unit(chanend_t c, const type values[], size_t count) {    \
        while (count--) {                                                                          \
            s_chan_out_##unit(c, *values++);                                                       \
        }                                                                                          \
    }                                                                                              \
    __XCORE_INLINE void s_chan_in_buf_##unit(chanend_t c, type values[], size_t count) {           \
        while (count--) {                                                                          \
            *values++ = s_chan_in_##unit(c);                                                       \
        }                                                                                          \
    }

__XCORE_STREAM(word, uint32_t)
__XCORE_STREAM(byte, uint8_t)

#endif
