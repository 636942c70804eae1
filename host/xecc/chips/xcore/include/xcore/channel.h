/* Stand-in for lib_xcore's header: channels that meet before and after the data, as XC's `chan`
 * does. */
#ifndef XCORE_CHANNEL_H
#define XCORE_CHANNEL_H

#include "channel_streaming.h"

typedef streaming_channel_t channel_t;

__XCORE_INLINE channel_t chan_alloc(void) {
    return s_chan_alloc();
}

__XCORE_INLINE void chan_free(channel_t c) {
    chanend_free(c.end_a);
    chanend_free(c.end_b);
}

/* The sender asks, and the receiver answers. */
#define __XCORE_ASK(c) (chanend_out_end_token(c), chanend_check_end_token(c))
#define __XCORE_ANSWER(c) (chanend_check_end_token(c), chanend_out_end_token(c))

/* chan_out_UNIT(), chan_in_UNIT(), and the same two with buf_ before the unit, for arrays. */
#define __XCORE_CHANNEL(unit, type)                                                                \
    __XCORE_INLINE void chan_out_buf_##unit(chanend_t c, const type values[], size_t count) {      \
        __XCORE_ASK(c);                                                                            \
        s_chan_out_buf_##unit(c, values, count);                                                   \
        __XCORE_ASK(c);                                                                            \
    }                                                                                              \
    __XCORE_INLINE void chan_in_buf_##unit(chanend_t c, type values[], size_t count) {             \
        __XCORE_ANSWER(c);                                                                         \
        s_chan_in_buf_##unit(c, values, count);                                                    \
        __XCORE_ANSWER(c);                                                                         \
    }                                                                                              \
    __XCORE_INLINE void chan_out_##unit(chanend_t c, type value) {                                 \
        chan_out_buf_##unit(c, &value, 1);                                                         \
    }                                                                                              \
    __XCORE_INLINE type chan_in_##unit(chanend_t c) {                                              \
        type value;                                                                                \
        chan_in_buf_##unit(c, &value, 1);                                                          \
        return value;                                                                              \
    }

__XCORE_CHANNEL(word, uint32_t)
__XCORE_CHANNEL(byte, uint8_t)

#endif
