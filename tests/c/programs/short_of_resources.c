/* Leaves only so many cores, timers or channel ends free, and then makes every parallel call. A
 * line has the kind, the number free, the ticks of ECDH, and whether each call gave what one core
 * gives. */
#include <stdio.h>
#include <string.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>

#include "ecc_par_25519.h"
#include "ecc_par_split.h"

enum { CORES = 4, SCALAR = 16, POINT = 33, MOST_HELD = 32 };
static const ecc_curve_id curve = ECC_SECP128R1;

static hwtimer_t stopwatch;
static uint8_t key[200], point[POINT], signature[64], one[64], many[64];

static void compare(ecc_status alone, ecc_status shared) {
    const int is_same = alone == ECC_OK && shared == ECC_OK && !memcmp(one, many, sizeof one);
    printf(" %s", is_same ? "same" : shared == ECC_ERROR_CORES ? "refused" : "WRONG");
    memset(one, 0, sizeof one);
    memset(many, 0, sizeof many);
}

#define BOTH(name, ...)                                                                            \
    compare(ecc_##name(curve, one, __VA_ARGS__), ecc_par_##name(curve, many, __VA_ARGS__, CORES))

static ecc_status hash_on_many(void) {
    ecc_hash_context context;
    ecc_status status = ecc_hash_start(&context, ECC_SHA256);
    status = status ? status : ecc_par_hash_update(&context, key, sizeof key, CORES);
    return status ? status : ecc_hash_finish(&context, many, 32);
}

#if ECC_CONF_ED25519
static void make_calls_on_25519(void) {
    ecc_ed25519_key loaded;
    uint8_t public_key[32], own[64];
    compare(ecc_x25519(one, 32, key, 32, key, 32),
            ecc_par_x25519(many, 32, key, 32, key, 32, CORES));
    compare(ecc_x25519_public_key(one, 32, key, 32),
            ecc_par_x25519_public_key(many, 32, key, 32, CORES));
    const ecc_status status = ecc_ed25519_load_key(&loaded, public_key, 32, key, 32);
    compare(ecc_ed25519_sign(one, 64, &loaded, key, 9),
            ecc_par_ed25519_sign(many, 64, &loaded, key, 9, CORES));
    compare(status ? status : ecc_ed25519_sign(own, 64, &loaded, key, 9), ECC_OK);
    compare(ECC_OK, ecc_par_ed25519_verify(public_key, 32, key, 9, own, 64, CORES));
}
#else
#define make_calls_on_25519()
#endif

static void make_calls(const char *kind, unsigned left) {
    const ecc_par_signed_digest item = {point, POINT, key, 32, signature, (size_t)2 * SCALAR};
    const ecc_status alone = ecc_ecdh(curve, one, SCALAR, key, SCALAR, point, POINT);
    const uint32_t start = hwtimer_get_time(stopwatch);
    ecc_status status = ecc_par_ecdh(curve, many, SCALAR, key, SCALAR, point, POINT, CORES);
    printf("%s %u %u", kind, left, (unsigned)(hwtimer_get_time(stopwatch) - start));
    compare(alone, status);
    BOTH(public_key, POINT, key, SCALAR);
    BOTH(sign, (size_t)2 * SCALAR, key, SCALAR, key, 32, ECC_SHA256, NULL, 0);
    compare(ECC_OK,
            ecc_par_verify(curve, point, POINT, key, 32, signature, (size_t)2 * SCALAR, CORES));
    compare(ECC_OK, ecc_par_verify_batch(curve, &status, &item, 1, CORES));
    compare(ecc_hash(ECC_SHA256, one, 32, key, sizeof key), hash_on_many());
#ifndef __XS1B__ /* a startKIT has no room for these as well */
    for (int split = ECC_SPLIT_COLUMNS; split <= ECC_SPLIT_SCHEDULED; split++) {
        compare(ecc_scalar_mul(curve, one, POINT, key, SCALAR, point, POINT),
                ecc_par_split_ladder(curve, many, POINT, key, SCALAR, point, POINT,
                                     (ecc_par_split)split, CORES));
    }
#endif
    make_calls_on_25519();
    printf("\n");
}

/* The cores are only allocated, and never started. */
static void leave_cores(unsigned left) {
    unsigned synchroniser, core;
    __asm__ volatile("getr %0, 3" : "=r"(synchroniser));
    for (unsigned held = 0; held + left < 7; held++) {
        __asm__ volatile("getst %0, res[%1]" : "=r"(core) : "r"(synchroniser));
    }
    make_calls("cores", left);
    __asm__ volatile("mjoin res[%0]; freer res[%0]" : : "r"(synchroniser));
}

static void leave(int is_timers, unsigned left) {
    unsigned held[MOST_HELD + 1], count = 0;
    while ((held[count] = is_timers ? hwtimer_alloc() : chanend_alloc()) != 0) {
        count++;
    }
    for (unsigned freed = 0; freed <= count; freed++) {
        if (freed == left) {
            make_calls(is_timers ? "timers" : "ends", left);
        }
        if (freed < count) {
            __asm__ volatile("freer res[%0]" : : "r"(held[freed]));
        }
    }
}

int main(void) {
    static const unsigned ends[] = {0, 1, 2, 6, 11};
    stopwatch = hwtimer_alloc();
    memset(key, 7, sizeof key);
    if (ecc_public_key(curve, point, POINT, key, SCALAR) ||
        ecc_sign(curve, signature, (size_t)2 * SCALAR, key, SCALAR, key, 32, ECC_SHA256, NULL, 0)) {
        return 1;
    }
    for (unsigned left = 0; left < CORES; left++) {
        leave_cores(left);
        leave(1, left);
    }
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        leave(0, ends[i]);
    }
    return 0;
}
