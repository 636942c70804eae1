/* What each processor provides: access to tables, carry chains, selections and wiping.
 *
 * Nothing here branches on, or takes an address from, the contents of its operands. A port header
 * (ecc_target.h) may replace what stands under an #ifndef. */
#ifndef ECC_ARCH_H
#define ECC_ARCH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "ecc_target.h"

typedef uint32_t ecc_word;

#ifndef xassert
#ifndef XASSERT_DISABLE_ASSERT_DEF
#define XASSERT_DISABLE_ASSERT_DEF 1
#endif
#include <xassert.h>
#endif

/* Constant tables are declared ECC_ROM and read only through these, so that a processor with a
 * separate program memory can keep them there. */
#ifndef ECC_ROM
#define ECC_ROM

/* Copies `size` bytes from a table in ROM to RAM. */
static inline void ecc_rom_copy(void *to, const void *rom, size_t size) {
    memcpy(to, rom, size);
}

/* Returns one word of a table in ROM. */
static inline uint32_t ecc_rom_word(const uint32_t *rom) {
    return *rom;
}
#endif

#include "ecc_settings.h"

/* Every array of registers, and every table that a kernel reads, is declared with this. */
#if ECC_ALIGNS_ELEMENTS
#define ECC_ALIGNED __attribute__((aligned(8)))
#else
#define ECC_ALIGNED
#endif

/* A function in C whose loops take most of a method's time is declared with this. */
#ifndef ECC_HOT_LOOPS
#define ECC_HOT_LOOPS
#endif

#ifndef ecc_rotate_right
/* Returns x, rotated right by `count` bits. In: 0 < count < 32. */
static inline uint32_t ecc_rotate_right(uint32_t x, unsigned count) {
    return x >> count | x << (32 - count);
}
#endif

/* These multiply two words to 64 bits. No other product of secrets is wider than a word. */
#ifndef ecc_wide_product
#define ecc_wide_product(a, b) ((uint64_t)(a) * (b))
#endif
#ifndef ecc_signed_product
#define ecc_signed_product(a, b) ((int64_t)(a) * (b))
#endif

/* Hides a value's range from the optimiser, so that arithmetic on a secret bit stays arithmetic. */
static inline ecc_word ecc_opaque(ecc_word value) {
    __asm__("" : "+r"(value));
    return value;
}

/* Returns its argument. Each call marks a fact about a secret that is revealed on purpose. */
ecc_word ecc_declassify(ecc_word value);

/* The next four functions take numbers of n >= 1 words, least significant first. r may be a or b.
 */

/* r = a + b. Returns the carry. */
ecc_word ecc_words_add(ecc_word *r, const ecc_word *a, const ecc_word *b, unsigned n);
/* r = a - b. Returns the borrow. */
ecc_word ecc_words_sub(ecc_word *r, const ecc_word *a, const ecc_word *b, unsigned n);
/* r += a * factor. Returns the word that overflows. */
ecc_word ecc_words_mul_add(ecc_word *r, const ecc_word *a, ecc_word factor, unsigned n);
/* r = a if `bit` is 1; r is unchanged if it is 0. */
void ecc_words_copy_if(ecc_word *r, const ecc_word *a, ecc_word bit, unsigned n);

/* Returns 1 if a = b, and otherwise 0. */
ecc_word ecc_word_equal(ecc_word a, ecc_word b);

/* The first of these sets to[i] = from[i], and the second sets to[i] = from[size - 1 - i]. In: the
 * buffers do not overlap. */
#if ECC_HAS_OWN_MOVES
void ecc_copy_bytes(void *to, const void *from, size_t size);
void ecc_reverse_bytes(void *to, const void *from, size_t size);
#else
#define ecc_copy_bytes memcpy
#endif

/* Takes ECC_DIVSTEPS division steps on the low words of f, which is odd, and g. Returns the new
 * zeta, which is -(delta + 1/2), and sets the matrix {u, v, q, r} with 2^30 (f', g') = (uf + vg, qf
 * + rg). */
enum { ECC_DIVSTEPS = 30 };
int32_t ecc_divsteps(int32_t zeta, uint32_t f, uint32_t g, int32_t matrix[4]);

/* One limb of each of two signed numbers and of their modulus. Every limb but the last is in
 * [0, 2^30), and the last carries the sign. */
typedef struct {
    int32_t x, y, m;
} ecc_limb_row;

/* (x, y) = (ux + vy, qx + ry) / 2^30 for the matrix {u, v, q, r}, where the division is exact. The
 * limbs are in rows[1] to rows[count], and rows[0] is overwritten. */
void ecc_limbs_transform(ecc_limb_row *rows, unsigned count, const int32_t matrix[4]);

/* Does what ecc_limbs_transform() does, but first adds multiples[0] * m to the sum for x, and
 * multiples[1] * m to that for y. In: those make both divisions exact. */
void ecc_limbs_transform_mod(ecc_limb_row *rows, unsigned count, const int32_t matrix[4],
                             const int32_t multiples[2]);

/* Takes ECC_POLY_STEPS division steps on polynomials over GF(2), where z^16 has the role of 2^30.
 * Returns the new -delta, and sets the matrix. A limb is the high half of its word, and so are f
 * and g. An entry of the matrix is the high 17 bits of its word. The other bits are zeros. */
enum { ECC_POLY_STEPS = 16 };
int32_t ecc_poly_steps(int32_t minus_delta, uint32_t f, uint32_t g, uint32_t matrix[4]);

typedef struct {
    uint32_t x, y;
} ecc_poly_row;

/* (x, y) = (ux + vy, qx + ry) / z^16, on the limbs in rows[1] to rows[count]. The division need not
 * be exact: rows[0] gets the remainder. */
void ecc_poly_transform(ecc_poly_row *rows, unsigned count, const uint32_t matrix[4]);

#ifndef ecc_clmul16
/* The carry-less product of two numbers below 2^16. */
static inline ecc_word ecc_clmul16(ecc_word a, ecc_word b) {
    /* With every third bit kept, no column of an integer product carries into the next kept one. */
    const ecc_word m0 = 0x49249249, m1 = m0 << 1, m2 = m0 << 2;
    const ecc_word a0 = a & m0, a1 = a & m1, a2 = a & m2, b0 = b & m0, b1 = b & m1, b2 = b & m2;
    return ((a0 * b0 ^ a1 * b2 ^ a2 * b1) & m0) | ((a0 * b1 ^ a1 * b0 ^ a2 * b2) & m1) |
           ((a0 * b2 ^ a1 * b1 ^ a2 * b0) & m2);
}
#endif

/* Only a port that has a ring oscillator provides the next four functions. */
typedef ecc_word ecc_timer;

/* Returns a timer of the caller's own, or 0 if none is free. */
ecc_timer ecc_timer_claim(void);

/* Gives back a timer that was claimed. */
void ecc_timer_release(ecc_timer timer);
/* Pauses the core, which takes no slots meanwhile. */
void ecc_timer_pause(ecc_timer timer, ecc_word ticks);
/* Runs the ring oscillator for so many ticks, and returns its counter, which is never reset. */
ecc_word ecc_ring_count(ecc_timer timer, ecc_word ticks);

/* Sets the scratch registers to zero, where that can be done. */
void ecc_wipe_registers(void);

/* Wipes the scratch registers, and zeroes so many words of stack below the caller's frame. */
void ecc_wipe_stack(size_t words);

/* A public function that handles secrets calls another to do the work, whose definition follows
 * ECC_WIPED(function). It then uses the port's ECC_WIPE_AFTER(function, estimate). That clears
 * every copy and spill, wherever the compiler put it, and the registers that an interrupt saved
 * below them. `estimate` is the function's depth in ECC_STACK_TO_... macros. A port that can find
 * the depth otherwise never expands that argument, and need not define them. */
#ifndef ECC_WIPED
#define ECC_WIPED(function) __attribute__((noinline))
#endif

#endif
