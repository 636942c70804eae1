/* __XCORE_EACH(f, a, b) is f(2, a) f(1, b), for up to 16 arguments. It is not for programs. */
#ifndef XCORE_EACH_H
#define XCORE_EACH_H

#define __XCORE_JOINED(a, b) a##b
#define __XCORE_JOIN(a, b) __XCORE_JOINED(a, b)
#define __XCORE_OPEN(...) __VA_ARGS__
#define __XCORE_CALL(f, ...) f(__VA_ARGS__)

#define __XCORE_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count
#define __XCORE_COUNT(...)                                                                         \
    __XCORE_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define __XCORE_EACH(f, ...) __XCORE_JOIN(__XCORE_EACH_, __XCORE_COUNT(__VA_ARGS__))(f, __VA_ARGS__)

#define __XCORE_EACH_1(f, x) f(1, x)
#define __XCORE_EACH_2(f, x, ...) f(2, x) __XCORE_EACH_1(f, __VA_ARGS__)
#define __XCORE_EACH_3(f, x, ...) f(3, x) __XCORE_EACH_2(f, __VA_ARGS__)
#define __XCORE_EACH_4(f, x, ...) f(4, x) __XCORE_EACH_3(f, __VA_ARGS__)
#define __XCORE_EACH_5(f, x, ...) f(5, x) __XCORE_EACH_4(f, __VA_ARGS__)
#define __XCORE_EACH_6(f, x, ...) f(6, x) __XCORE_EACH_5(f, __VA_ARGS__)
#define __XCORE_EACH_7(f, x, ...) f(7, x) __XCORE_EACH_6(f, __VA_ARGS__)
#define __XCORE_EACH_8(f, x, ...) f(8, x) __XCORE_EACH_7(f, __VA_ARGS__)
#define __XCORE_EACH_9(f, x, ...) f(9, x) __XCORE_EACH_8(f, __VA_ARGS__)
#define __XCORE_EACH_10(f, x, ...) f(10, x) __XCORE_EACH_9(f, __VA_ARGS__)
#define __XCORE_EACH_11(f, x, ...) f(11, x) __XCORE_EACH_10(f, __VA_ARGS__)
#define __XCORE_EACH_12(f, x, ...) f(12, x) __XCORE_EACH_11(f, __VA_ARGS__)
#define __XCORE_EACH_13(f, x, ...) f(13, x) __XCORE_EACH_12(f, __VA_ARGS__)
#define __XCORE_EACH_14(f, x, ...) f(14, x) __XCORE_EACH_13(f, __VA_ARGS__)
#define __XCORE_EACH_15(f, x, ...) f(15, x) __XCORE_EACH_14(f, __VA_ARGS__)
#define __XCORE_EACH_16(f, x, ...) f(16, x) __XCORE_EACH_15(f, __VA_ARGS__)

#endif
