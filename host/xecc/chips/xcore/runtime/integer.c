/* The 64-bit operations that the compiler leaves to its run-time library. */
#include <stdint.h>
#include <stdlib.h>

static uint64_t join(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/* The shifts do not branch on the value. A shift by 32 or more gives 0 on XS1, unlike in C. */
static uint32_t left(uint32_t value, int bits) {
    __asm__("shl %0, %0, %1" : "+r"(value) : "r"(bits));
    return value;
}

static uint32_t right(uint32_t value, int bits) {
    __asm__("shr %0, %0, %1" : "+r"(value) : "r"(bits));
    return value;
}

uint64_t __ashldi3(uint64_t value, int bits) {
    const uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;
    return join(left(high, bits) | right(low, 32 - bits) | left(low, bits - 32), left(low, bits));
}

uint64_t __lshrdi3(uint64_t value, int bits) {
    const uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;
    return join(right(high, bits),
                right(low, bits) | left(high, 32 - bits) | right(high, bits - 32));
}

int64_t __ashrdi3(int64_t value, int bits) {
    const uint64_t sign = (uint64_t)(value >> 63);
    return (int64_t)(__lshrdi3((uint64_t)value ^ sign, bits) ^ sign);
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
    if (divisor >> 32 == 0) {
        const uint32_t high = (uint32_t)(dividend >> 32), small = (uint32_t)divisor;
        uint32_t quotient, remainder;
        __asm__("ldivu %0, %1, %2, %3, %4"
                : "=r"(quotient), "=r"(remainder)
                : "r"(high % small), "r"((uint32_t)dividend), "r"(small));
        return join(high / small, quotient);
    }
    uint32_t quotient = 0;
    for (int bit = 31; bit >= 0; bit--) {
        if (dividend >> bit >= divisor) {
            dividend -= divisor << bit;
            quotient |= 1U << bit;
        }
    }
    return quotient;
}

/* The optimiser would turn a - a / b * b back into a call to the function being defined. */
static uint64_t opaque(uint64_t value) {
    volatile uint64_t copy = value;
    return copy;
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
    return dividend - opaque(__udivdi3(dividend, divisor)) * divisor;
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

int64_t __divdi3(int64_t dividend, int64_t divisor) {
    const uint64_t quotient = __udivdi3(magnitude(dividend), magnitude(divisor));
    return (int64_t)((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

int64_t __moddi3(int64_t dividend, int64_t divisor) {
    const uint64_t remainder = __umoddi3(magnitude(dividend), magnitude(divisor));
    return (int64_t)(dividend < 0 ? -remainder : remainder);
}
